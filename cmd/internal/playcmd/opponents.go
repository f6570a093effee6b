package playcmd

import (
	"errors"
	"regexp"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/cmd/internal/playcmd/games"
	"github.com/parlor/parlor/internal/match"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// seekLimit is how soon a terminal that has been killed or cut off stops being paired.
const seekLimit = 6 * time.Second

// opponents are the flags that say who holds the other seat.
type opponents struct {
	bot                  matchv1.Level
	botFirst, twoPlayers bool

	seek, open, accept, rated      bool
	invite, inviteUser, join, name string
	turnLimit, botAfter            time.Duration
}

// addFlags adds the flags for bots and for people elsewhere.
func (o *opponents) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var(enum(&o.bot), "bot", "play against a bot: "+enum(&o.bot).choices())
	flags.BoolVar(&o.botFirst, "bot-first", false, "let the bot begin (a medium one without --bot)")
	flags.BoolVar(&o.seek, "seek", false, "play anyone on the server who wants the same game")
	flags.DurationVar(&o.botAfter, "bot-after", 10*time.Second, "with --seek: how long to wait before a bot is offered")
	flags.BoolVar(&o.open, "open", false, "print an invitation that a friend gives to --join")
	flags.StringVar(&o.invite, "invite", "", "invite the player with this `id`")
	flags.StringVar(&o.inviteUser, "invite-user", "", "invite this `user` of your backend")
	flags.StringVar(&o.join, "join", "", "join by an `invitation` from --open, or by a browser's link")
	flags.BoolVar(&o.accept, "accept", false, "join the newest game to which you are invited")
	flags.BoolVar(&o.rated, "rated", false, "play for ratings, with no hints")
	flags.DurationVar(&o.turnLimit, "turn-limit", 0, "time for each move (default: 2m with --seek or --rated, else none)")
	flags.StringVar(&o.name, "name", "", "the `name` that an opponent elsewhere sees")
	cmd.MarkFlagsMutuallyExclusive("seek", "open", "invite", "invite-user", "join", "accept")
}

// addTwoPlayersFlag is for a game that one person plays alone by default.
func (o *opponents) addTwoPlayersFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.twoPlayers, "two-players", false, "two people take turns at this terminal")
	cmd.MarkFlagsMutuallyExclusive("two-players", "bot")
	cmd.MarkFlagsMutuallyExclusive("two-players", "bot-first")
}

func (o *opponents) joining() bool { return o.join != "" || o.accept }

// elsewhere reports whether the opponent is a person at another screen.
func (o *opponents) elsewhere() bool { return o.joining() || o.otherSeat() != nil }

func (o *opponents) otherSeat() *matchv1.SeatRequest {
	switch {
	case o.seek:
		return match.Anyone()
	case o.open:
		return match.OpenSeat()
	case o.invite != "":
		return &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_PlayerId{PlayerId: o.invite}}
	case o.inviteUser != "":
		return &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_User{User: o.inviteUser}}
	}
	return nil
}

// invitation finds a game's id, and any invite code after it, in what --open prints and in a browser's link.
// It takes the last id, since the address of a site's page may hold one of its own.
var invitation = regexp.MustCompile(`.*([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?:(?::|.*invite=)(\w+))?`)

// apply puts the flags into a game's options.
func (o *opponents) apply(options *games.Options) error {
	wantsBot := o.bot != matchv1.Level_LEVEL_UNSPECIFIED || o.botFirst
	switch {
	case o.elsewhere() && (o.twoPlayers || wantsBot && !o.seek || options.Resume || options.Daily != ""):
		return errors.New("a game with somebody elsewhere takes no --two-players, --resume or --daily, and a bot only with --seek")
	case o.joining() && (o.rated || o.turnLimit != 0):
		return errors.New("whoever invites you chooses --rated and --turn-limit")
	case o.joining():
		found := invitation.FindStringSubmatch(o.join)
		if options.Join = (&games.Join{Name: o.name}); found != nil {
			options.Join.ID, options.Join.Code = found[1], found[2]
		} else if !o.accept {
			return errors.New("--join takes what --open has printed, or a link to a game")
		}
		return nil
	}

	asked := &matchv1.MatchOptions{Rated: o.rated}
	if o.turnLimit != 0 {
		asked.TurnLimit = durationpb.New(o.turnLimit)
	}
	me := &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_Me{Me: true}, DisplayName: o.name}
	if o.twoPlayers {
		asked.Seats = []*matchv1.SeatRequest{me, me}
	} else if o.elsewhere() {
		asked.Seats = []*matchv1.SeatRequest{me, o.otherSeat()}
	}
	options.Match = asked

	if bot := (&matchv1.Bot{Level: o.bot, MovesFirst: o.botFirst}); o.seek {
		asked.WaitLimit = durationpb.New(seekLimit)
		options.Offer = &games.Offer{Bot: bot, After: o.botAfter}
	} else if wantsBot {
		options.Bot = bot
	}
	return nil
}
