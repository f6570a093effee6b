package playcmd

import (
	"fmt"
	"strconv"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
)

// optionalFlag sets an optional number of a request, so that the server's default holds without it.
type optionalFlag[N int32 | int64] struct{ field **N }

func optional[N int32 | int64](field **N) optionalFlag[N] { return optionalFlag[N]{field} }

func (optionalFlag[N]) Type() string { return "int" }

func (f optionalFlag[N]) String() string {
	if *f.field == nil {
		return ""
	}
	return fmt.Sprint(**f.field)
}

func (f optionalFlag[N]) Set(text string) error {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || int64(N(n)) != n {
		return fmt.Errorf("%q is not a whole number, or is too large", text)
	}
	*f.field = new(N(n))
	return nil
}

type protoEnum interface {
	~int32
	protoreflect.Enum
}

// enumFlag sets an enum of a request by a short name: bulls-and-cows for PRESET_BULLS_AND_COWS.
type enumFlag[E protoEnum] struct{ field *E }

func enum[E protoEnum](field *E) enumFlag[E] { return enumFlag[E]{field} }

// names lists the values from 1, since 0 is unspecified.
func (f enumFlag[E]) names() (names []string) {
	values := (*f.field).Descriptor().Values()
	for i := 1; i < values.Len(); i++ {
		_, name, _ := strings.Cut(string(values.Get(i).Name()), "_")
		names = append(names, dashed(name))
	}
	return names
}

func dashed(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "-") }

func (f enumFlag[E]) choices() string { return strings.Join(f.names(), ", ") }

func (enumFlag[E]) Type() string { return "name" }

func (f enumFlag[E]) String() string {
	if *f.field == 0 {
		return ""
	}
	return f.names()[*f.field-1]
}

func (f enumFlag[E]) Set(text string) error {
	for i, name := range f.names() {
		if name == dashed(text) {
			*f.field = E(i + 1)
			return nil
		}
	}
	return fmt.Errorf("use one of %s", f.choices())
}
