package logic

// Lesson returns the idea of the technique, in words that hold for any grid. It is empty for the
// zero Technique.
func (t Technique) Lesson() string { return lessons[t] }

const (
	pointingLesson = "If a digit's places in a box all lie in one row or column, the rest of that line cannot have it."
	claimingLesson = "If a digit's places in a row or column all lie in one box, the rest of that box cannot have it."
	directLesson   = " Here that leaves a digit only one place."

	hiddenPairLesson   = "If two digits have the same two places in a row, column or box, no other digit can go in those cells."
	hiddenTripleLesson = "If three digits have only three places between them in a row, column or box, no other digit can go in those cells."

	linksLesson = "A strong link is a row, column or box with only two places for a digit. When links see each other " +
		"end to end, one of the two free ends has the digit, so a cell that sees both does not."
	wingLesson = "Look for as many cells as they have digits between them. If only one digit could occur twice among " +
		"them, it must occur, so a cell that sees all its places there cannot have it."
	uniqueLesson = "A puzzle has one answer, so it cannot be left with cells in which two digits could simply be swapped. " +
		"Whatever prevents that must be true."
	alignedLesson = "List the ways to fill a few cells, and strike out those that would leave a neighbouring cell " +
		"without a candidate. A digit that is in none of the rest can go."
)

var lessons = [len(techniques)]string{
	LastCell: "A row, column or box holds each digit once, so its last empty cell takes the digit that it lacks.",
	HiddenSingleInBox: "Pick a digit and a box that lacks it. Cross out the rows and columns that already have the digit: " +
		"if one cell of the box is left, it goes there.",
	HiddenSingleInLine: "Pick a digit and a row or column that lacks it. Cross out the cells that see the digit already: " +
		"if one is left, it goes there.",
	DirectPointing:     pointingLesson + directLesson,
	DirectClaiming:     claimingLesson + directLesson,
	DirectHiddenPair:   hiddenPairLesson + directLesson,
	NakedSingle:        "Pick a cell, and strike out the digits of its row, column and box. If one digit is left, it goes there.",
	DirectHiddenTriple: hiddenTripleLesson + directLesson,
	Pointing:           pointingLesson,
	Claiming:           claimingLesson,
	NakedPair:          "If two cells of a row, column or box have the same two candidates, its other cells can have neither.",
	XWing: "If two rows have a digit only in the same two columns, the rest of those columns cannot have it. " +
		"The same holds with rows and columns exchanged.",
	HiddenPair:  hiddenPairLesson,
	NakedTriple: "If three cells of a row, column or box have only three candidates between them, its other cells can have none of those.",
	Swordfish: "If three rows have a digit only within the same three columns, the rest of those columns cannot have it. " +
		"The same holds with rows and columns exchanged.",
	HiddenTriple: hiddenTripleLesson,
	Skyscraper:   linksLesson + " A skyscraper is two parallel links.",
	Kite:         linksLesson + " A kite is a row and a column that meet in a box.",
	TurbotFish:   linksLesson + " A turbot fish is two links, one of them in a box.",
	XYWing: "A cell with candidates x and y sees one cell with x and z, and another with y and z. " +
		"One of those two is z, so a cell that sees both is not.",
	GroupedStrongLinks: linksLesson + " Cells that share a box and a line can count as one place.",
	XYZWing: "A cell with candidates x, y and z sees one cell with x and z, and another with y and z. " +
		"One of the three is z, so a cell that sees them all is not.",
	UniqueRectangle: uniqueLesson + " The smallest such pattern is a rectangle within two boxes.",
	UniqueLoop:      uniqueLesson + " A loop of six or more cells works like a rectangle.",
	NakedQuad:       "If four cells of a row, column or box have only four candidates between them, its other cells can have none of those.",
	Jellyfish: "If four rows have a digit only within the same four columns, the rest of those columns cannot have it. " +
		"The same holds with rows and columns exchanged.",
	HiddenQuad:       "If four digits have only four places between them in a row, column or box, no other digit can go in those cells.",
	ThreeStrongLinks: linksLesson,
	WXYZWing:         wingLesson,
	BivalueGrave: "When nearly every empty cell has two candidates, look at the cells with more. " +
		"One of their extra candidates must be true, or the puzzle would not have exactly one answer.",
	FourStrongLinks: linksLesson,
	VWXYZWing:       wingLesson,
	AlignedPair:     alignedLesson,
	XChain: "Follow one digit through rows, columns and boxes that have two places for it: not here, so there, so not there. " +
		"Look for a path that comes back to its start.",
	YChain: "Follow cells with two candidates: not this digit, so that one, which the next cell then loses. " +
		"Look for a path that comes back to its start.",
	UVWXYZWing: wingLesson,
	ForcingChain: "Suppose a digit, and follow what it forces through cells with two candidates and digits with two places. " +
		"Look for a path that comes back to its start.",
	TUVWXYZWing:   wingLesson,
	AlignedTriple: alignedLesson,
	Nishio:        "Suppose that a digit is in a cell, or is not, and place the rest of that digit alone. If that fails, the opposite is true.",
	CellChains:    "Try each candidate of one cell, and follow what it forces. Whatever follows from all of them is true.",
	RegionChains:  "Try each place of a digit in a row, column or box, and follow what it forces. Whatever follows from all of them is true.",
	DynamicChains: "Suppose something, and solve on from there, remembering all that has been ruled out on the way. " +
		"What ends in a contradiction is false, and what follows from every case is true.",
	Trial: "This puzzle needs chains within chains. Pick a cell with few candidates, and try them one by one.",
}
