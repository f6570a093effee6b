package auth

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/parlor/parlor/internal/wholefile"
)

// CopyTo copies keys that may be in use to another folder. The private part goes last: if a rotation
// falls in between, the copy has a private key too many, which Ensure publishes, and never one too few.
func (k Keys) CopyTo(other Keys) error {
	number, err := k.Signing()
	if err != nil {
		return err
	}
	for _, part := range []struct {
		from, to, suffix string
		mode             wholefile.Access
	}{
		{k.publicDir(), other.publicDir(), keySuffix, wholefile.Readable},
		{k.publicDir(), other.publicDir(), retiredSuffix, wholefile.Readable},
		{k.publicDir(), other.publicDir(), ".revoked", wholefile.Readable},
		{k.privateDir(), other.privateDir(), keySuffix, wholefile.Secret},
	} {
		if err := copyFiles(part.from, part.to, part.suffix, part.mode); err != nil {
			return err
		}
	}
	// A copy that cannot sign is no backup.
	if _, err := k.privateKey(number); err != nil {
		return err
	}
	return other.Ensure()
}

func copyFiles(from, to, suffix string, mode wholefile.Access) error {
	stems, err := fileStems(from, suffix)
	if err != nil {
		return err
	}
	for _, stem := range stems {
		content, err := os.ReadFile(filepath.Join(from, stem+suffix))
		if errors.Is(err, fs.ErrNotExist) {
			continue // retired since it was listed
		}
		if err == nil {
			err = wholefile.Create(filepath.Join(to, stem+suffix), content, mode)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
