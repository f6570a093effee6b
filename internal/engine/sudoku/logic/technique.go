package logic

import (
	"strings"

	"github.com/parlor/parlor/internal/refusal"
)

// Technique is a kind of step. Its name is stable; its number is not.
type Technique uint8

// The techniques, by their lowest rating. The zero value is none of them.
const (
	LastCell Technique = iota + 1
	HiddenSingleInBox
	HiddenSingleInLine
	DirectPointing
	DirectClaiming
	DirectHiddenPair
	NakedSingle
	DirectHiddenTriple
	Pointing
	Claiming
	NakedPair
	XWing
	HiddenPair
	NakedTriple
	Swordfish
	HiddenTriple
	Skyscraper
	Kite
	TurbotFish
	XYWing
	GroupedStrongLinks
	XYZWing
	UniqueRectangle
	UniqueLoop
	NakedQuad
	Jellyfish
	HiddenQuad
	ThreeStrongLinks
	WXYZWing
	BivalueGrave
	FourStrongLinks
	VWXYZWing
	AlignedPair
	XChain
	YChain
	UVWXYZWing
	ForcingChain
	TUVWXYZWing
	AlignedTriple
	Nishio
	CellChains
	RegionChains
	DynamicChains
	// Trial is no deduction: it is how a hint gives a digit away when the techniques have run out.
	Trial
)

var techniques = [...]band{
	LastCell:           {"last-cell", 10, 10},
	HiddenSingleInBox:  {"hidden-single-in-box", 12, 12},
	HiddenSingleInLine: {"hidden-single-in-line", 15, 15},
	DirectPointing:     {"direct-pointing", 17, 17},
	DirectClaiming:     {"direct-claiming", 19, 19},
	DirectHiddenPair:   {"direct-hidden-pair", 20, 20},
	NakedSingle:        {"naked-single", 23, 23},
	DirectHiddenTriple: {"direct-hidden-triple", 25, 25},
	Pointing:           {"pointing", 26, 26},
	Claiming:           {"claiming", 28, 28},
	NakedPair:          {"naked-pair", 30, 30},
	XWing:              {"x-wing", 32, 32},
	HiddenPair:         {"hidden-pair", 34, 34},
	NakedTriple:        {"naked-triple", 36, 36},
	Swordfish:          {"swordfish", 38, 38},
	HiddenTriple:       {"hidden-triple", 40, 40},
	Skyscraper:         {"skyscraper", 40, 40},
	Kite:               {"kite", 41, 41},
	TurbotFish:         {"turbot-fish", 41, 41},
	XYWing:             {"xy-wing", 42, 42},
	GroupedStrongLinks: {"grouped-strong-links", 43, 43},
	XYZWing:            {"xyz-wing", 44, 44},
	UniqueRectangle:    {"unique-rectangle", 45, 48},
	UniqueLoop:         {"unique-loop", 46, 53},
	NakedQuad:          {"naked-quad", 50, 50},
	Jellyfish:          {"jellyfish", 52, 52},
	HiddenQuad:         {"hidden-quad", 54, 54},
	ThreeStrongLinks:   {"three-strong-links", 54, 57},
	WXYZWing:           {"wxyz-wing", 55, 56},
	BivalueGrave:       {"bivalue-grave", 56, 62},
	FourStrongLinks:    {"four-strong-links", 58, 61},
	VWXYZWing:          {"vwxyz-wing", 62, 64},
	AlignedPair:        {"aligned-pair", 62, 62},
	XChain:             {"x-chain", 65, 72},
	YChain:             {"y-chain", 65, 73},
	UVWXYZWing:         {"uvwxyz-wing", 66, 66},
	ForcingChain:       {"forcing-chain", 70, 79},
	TUVWXYZWing:        {"tuvwxyz-wing", 75, 75},
	AlignedTriple:      {"aligned-triple", 75, 75},
	Nishio:             {"nishio", 75, 83},
	CellChains:         {"cell-chains", 80, 91},
	RegionChains:       {"region-chains", 80, 91},
	DynamicChains:      {"dynamic-chains", 85, 99},
	Trial:              {"trial", beyondRating, MaxRating},
}

// Techniques lists the techniques that the solver deduces with, easiest first.
func Techniques() []Technique {
	return TechniqueSet(1<<Trial - 1).List()
}

// ParseTechnique reads a technique's name, in any case, with hyphens, underscores or spaces.
func ParseTechnique(name string) (Technique, error) {
	spelled := strings.NewReplacer("_", "-", " ", "-").Replace(name)
	var known []string
	for _, t := range Techniques() {
		if strings.EqualFold(spelled, t.String()) {
			return t, nil
		}
		known = append(known, t.String())
	}
	return 0, refusal.Invalid("UNKNOWN_TECHNIQUE",
		"there is no technique %q: choose one of %s", name, strings.Join(known, ", "))
}

func (t Technique) String() string { return techniques[t].name }

// Band returns the lowest and the highest rating of a step of this technique. Loops, wings and
// chains are rated by their size.
func (t Technique) Band() (low, high Rating) { return techniques[t].low, techniques[t].high }

func (t Technique) rating() Rating { return techniques[t].low }

// TechniqueSet is a set of techniques.
type TechniqueSet uint64

// Has reports whether t is in the set.
func (s TechniqueSet) Has(t Technique) bool { return s>>t&1 != 0 }

// List returns the techniques in the set, easiest first.
func (s TechniqueSet) List() []Technique {
	var list []Technique
	for t := LastCell; t <= Trial; t++ {
		if s.Has(t) {
			list = append(list, t)
		}
	}
	return list
}

// Names returns the names of the techniques in List. It is never nil, which JSON would write as null.
func (s TechniqueSet) Names() []string {
	names := []string{}
	for _, technique := range s.List() {
		names = append(names, technique.String())
	}
	return names
}
