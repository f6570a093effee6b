package players

import (
	"context"
	"time"

	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// A part of an export is closed once it has this many bytes or games. It grows in steps small
// enough that it stays under the limit of a message.
const (
	partBytes     = 1 << 20
	partGames     = 500
	gamesInStep   = 10
	historyInStep = 500
	// exportLifetime is the life of the token with which one part is gathered.
	exportLifetime = 5 * time.Minute
)

// exportPlace is where a part of an export starts. Section 0 is the history, and then each game has one.
type exportPlace struct {
	Section int    `json:"section"`
	Token   string `json:"token"`
}

// ExportPlayer returns all that is kept about a player.
func (s *Service) ExportPlayer(ctx context.Context, request *playersv1.ExportPlayerRequest) (*playersv1.ExportPlayerResponse, error) {
	player, err := s.subject(ctx, request.GetId())
	if err != nil {
		return nil, err
	}
	var next exportPlace
	if err := readPageToken(request.GetPageToken(), &next); err != nil || next.Section < 0 || next.Section > len(kinds) {
		return nil, errPageToken
	}
	part := &playersv1.ExportPlayerResponse{Player: player.message()}
	if request.GetPageToken() == "" {
		if err := s.exportTotals(ctx, part); err != nil {
			return nil, err
		}
	}

	// The game services are asked as the player, so they show no more than the player may see.
	token, _, err := s.mint(player, auth.Term{Granted: auth.FromContext(ctx).Term.Granted, Unmetered: true}, exportLifetime)
	if err != nil {
		return nil, err
	}
	ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+token)
	for steps := 0; next.Section <= len(kinds); steps++ {
		if proto.Size(part) >= partBytes || steps*gamesInStep >= partGames {
			part.NextPageToken = writePageToken(next)
			break
		}
		if next.Token, err = s.exportStep(ctx, part, next); err != nil {
			return nil, err
		}
		if next.Token == "" {
			next.Section++
		}
	}
	return part, nil
}

func (s *Service) exportTotals(ctx context.Context, part *playersv1.ExportPlayerResponse) error {
	streaks, err := s.streaks(ctx, part.GetPlayer().GetRealm(), part.GetPlayer().GetId())
	if err != nil {
		return err
	}
	part.Streaks = streaks.GetStreaks()
	if part.Ratings, err = s.ratings(ctx, part.GetPlayer().GetId()); err != nil {
		return err
	}
	part.Records, err = s.records(ctx, part.GetPlayer().GetId(), matchv1.GameKind_GAME_KIND_UNSPECIFIED)
	return err
}

// exportStep adds one page of a section to part, and returns the token of that section's next page.
func (s *Service) exportStep(ctx context.Context, part *playersv1.ExportPlayerResponse, from exportPlace) (string, error) {
	if from.Section == 0 {
		page, err := s.historyPage(ctx, part.GetPlayer().GetId(), &playersv1.ListHistoryRequest{PageSize: historyInStep, PageToken: from.Token})
		part.History = append(part.History, page.GetEntries()...)
		return page.GetNextPageToken(), err
	}
	game := catalog.Games[from.Section-1]
	conn := s.config.Games[game.Kind]
	if conn == nil {
		return "", nil
	}
	return exportGames(ctx, gameclient.Client{Game: game, Conn: conn}, from.Token, part)
}
