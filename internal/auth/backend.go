package auth

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/wholefile"
)

var backendName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$`)

// CheckBackendName says why name cannot be a backend's, or returns nil.
func CheckBackendName(name string) error {
	switch {
	case name == GuestRealm:
		return fmt.Errorf("%q is the guests' realm: give the backend another name", name)
	case !backendName.MatchString(name):
		return fmt.Errorf("%q cannot name a backend: use 1 to 64 letters, digits, dots, dashes and underscores, starting with a letter or digit", name)
	}
	return nil
}

// BackendToken returns a token for the realm with this name. It lasts until it is revoked.
func (k Keys) BackendToken(name string, now time.Time) (string, error) {
	if err := CheckBackendName(name); err != nil {
		return "", err
	}
	return k.Sign(Caller{Kind: Backend, Realm: name, Term: Term{Issued: now, Granted: now}})
}

// CheckRevocation says why a backend's tokens cannot be revoked up to a time, or returns nil.
func CheckRevocation(name string, upTo time.Time) error {
	if upTo.UnixMicro() < 0 {
		return fmt.Errorf("no token is as old as %s", upTo.Format(time.RFC3339))
	}
	return CheckBackendName(name)
}

// Revoke ends a backend's tokens that were made up to a time, and all that they minted, by a file in the folder.
func (k Keys) Revoke(name string, upTo time.Time) error {
	if err := CheckRevocation(name, upTo); err != nil {
		return err
	}
	if _, err := k.Signing(); err != nil {
		return err
	}
	file := fmt.Sprintf("%d-%s.revoked", upTo.UnixMicro(), name)
	return wholefile.Create(filepath.Join(k.publicDir(), file), nil, wholefile.Readable)
}

// Revocations returns, for each backend that has one, the time up to which its tokens are void.
func (k Keys) Revocations() (map[string]time.Time, error) {
	stems, err := fileStems(k.publicDir(), ".revoked")
	revoked := map[string]time.Time{}
	for _, stem := range stems {
		digits, name, _ := strings.Cut(stem, "-")
		micros, err := strconv.ParseInt(digits, 10, 64)
		if upTo := time.UnixMicro(micros); err == nil && upTo.After(revoked[name]) {
			revoked[name] = upTo
		}
	}
	return revoked, err
}
