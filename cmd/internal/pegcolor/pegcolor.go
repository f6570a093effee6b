// Package pegcolor names Mastermind's twelve colors, for the commands in which people type them.
package pegcolor

// Letters has the letter of each color, from color 0.
const Letters = "brygpwiotlsk"

// Names has the name of each color, from color 0.
var Names = [len(Letters)]string{
	"blue", "red", "yellow", "green", "purple", "brown", "pink", "orange", "teal", "lime", "silver", "black",
}
