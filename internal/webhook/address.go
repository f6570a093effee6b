package webhook

import (
	"net/netip"
	"net/url"
	"slices"
	"strconv"

	"github.com/parlor/parlor/internal/refusal"
)

// CheckURL refuses what cannot be a webhook's address. Whether its host may be called is decided at each
// connection, since a name can come to mean another address.
func CheckURL(text string) error {
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" {
		return refusal.Invalid("INVALID_URL", "url must be a whole http or https address, such as https://example.com/parlor")
	}
	if port, err := strconv.ParseUint(address.Port(), 10, 16); address.Port() != "" && (err != nil || port == 0) {
		return refusal.Invalid("INVALID_URL", "the port in url must be from 1 to 65535")
	}
	return nil
}

var (
	publicIPv6 = netip.MustParsePrefix("2000::/3")
	// reserved are the ranges that are not the public internet, beside those that netip knows by name.
	reserved = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),        // this network
		netip.MustParsePrefix("100.64.0.0/10"),    // carriers' and clouds' inner networks
		netip.MustParsePrefix("168.63.129.16/32"), // Azure's host services
		netip.MustParsePrefix("192.0.0.0/24"),     // protocols' own
		netip.MustParsePrefix("192.0.2.0/24"),     // documentation
		netip.MustParsePrefix("198.18.0.0/15"),    // benchmarks
		netip.MustParsePrefix("198.51.100.0/24"),  // documentation
		netip.MustParsePrefix("203.0.113.0/24"),   // documentation
		netip.MustParsePrefix("240.0.0.0/4"),      // unassigned
		netip.MustParsePrefix("2001::/23"),        // protocols' own, among them Teredo, which wraps any IPv4 address
		netip.MustParsePrefix("2001:db8::/32"),    // documentation
		netip.MustParsePrefix("2002::/16"),        // 6to4, which wraps any IPv4 address
	}
)

// mayCall reports whether an address is public, or in one of the networks that the operator allows.
func mayCall(address netip.Addr, allowed []netip.Prefix) bool {
	address = address.Unmap().WithZone("")
	holds := func(network netip.Prefix) bool { return network.Contains(address) }
	if slices.ContainsFunc(allowed, holds) {
		return true
	}
	return address.IsGlobalUnicast() && !address.IsPrivate() && (address.Is4() || holds(publicIPv6)) && !slices.ContainsFunc(reserved, holds)
}
