package players

import (
	"cmp"
	"context"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/calendar"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const (
	defaultStatisticsDays = 30
	maxStatisticsDays     = 366
)

// statisticsRequest is a request of ListStatistics or of ExportStatistics.
type statisticsRequest interface {
	GetKind() matchv1.GameKind
	GetFirstDate() string
	GetLastDate() string
}

// ListStatistics returns how each day's puzzles went.
func (s *Service) ListStatistics(ctx context.Context, request *playersv1.ListStatisticsRequest) (*playersv1.ListStatisticsResponse, error) {
	days, err := s.statistics(ctx, request)
	return &playersv1.ListStatisticsResponse{Days: days}, err
}

// ExportStatistics returns the same as CSV. No cell holds anybody's text, so none can pass for a formula.
func (s *Service) ExportStatistics(ctx context.Context, request *playersv1.ExportStatisticsRequest) (*playersv1.ExportStatisticsResponse, error) {
	days, err := s.statistics(ctx, request)
	if err != nil {
		return nil, err
	}
	count := func(n int32) string { return strconv.Itoa(int(n)) }
	seconds := func(d *durationpb.Duration) string {
		if d == nil {
			return ""
		}
		return strconv.FormatInt(d.GetSeconds(), 10)
	}
	lines := [][]string{{"date", "game", "starts", "finishes", "solved", "hints", "hinted", "median_seconds", "mean_seconds"}}
	for _, d := range days {
		lines = append(lines, []string{
			d.Date, catalog.Games[slices.Index(kinds, d.Kind)].Name, count(d.StartCount), count(d.FinishCount), count(d.SolvedCount),
			count(d.HintCount), count(d.HintedCount), seconds(d.MedianTime), seconds(d.MeanTime),
		})
	}
	var text strings.Builder
	err = csv.NewWriter(&text).WriteAll(lines)
	return &playersv1.ExportStatisticsResponse{Csv: text.String()}, err
}

func (s *Service) statistics(ctx context.Context, request statisticsRequest) ([]*playersv1.DayStatistics, error) {
	caller, err := auth.RequireEditor(ctx)
	if err != nil {
		return nil, err
	}
	dates, err := daysAsked(s.calendarOf(caller.Realm), request)
	if err != nil {
		return nil, err
	}
	played, err := store.All(ctx, s.db, scanStatistics, `
		SELECT day, kind, starts, finishes, solves, hints, hinted, seconds, median FROM daily_totals
		WHERE realm = $1 AND day BETWEEN $2 AND $3 AND ($4 = 0 OR kind = $4)`, caller.Realm, dates[0], dates[len(dates)-1], int32(request.GetKind()))
	byPuzzle := make(map[play]*playersv1.DayStatistics, len(played))
	for _, d := range played {
		byPuzzle[play{kind: d.Kind, day: d.Date}] = d
	}
	var days []*playersv1.DayStatistics
	for _, day := range dates {
		for _, kind := range kinds {
			if asked := request.GetKind(); asked == kind || asked == matchv1.GameKind_GAME_KIND_UNSPECIFIED {
				days = append(days, cmp.Or(byPuzzle[play{kind: kind, day: day}], &playersv1.DayStatistics{Kind: kind, Date: day}))
			}
		}
	}
	return days, err
}

func scanStatistics(row store.Row) (*playersv1.DayStatistics, error) {
	var seconds, median int64
	d := &playersv1.DayStatistics{}
	err := row.Scan(&d.Date, &d.Kind, &d.StartCount, &d.FinishCount, &d.SolvedCount, &d.HintCount, &d.HintedCount, &seconds, &median)
	if d.SolvedCount > 0 {
		d.MedianTime, d.MeanTime = &durationpb.Duration{Seconds: median}, &durationpb.Duration{Seconds: seconds / int64(d.SolvedCount)}
	}
	return d, err
}

// daysAsked returns at least one date, in order.
func daysAsked(realm calendar.Calendar, request statisticsRequest) (days []string, err error) {
	last, err := realm.Day(cmp.Or(request.GetLastDate(), "today"))
	if err != nil {
		return nil, err
	}
	first := calendar.AddDays(last, 1-defaultStatisticsDays)
	if request.GetFirstDate() != "" {
		if first, err = realm.Day(request.GetFirstDate()); err != nil {
			return nil, err
		}
	}
	if last < first || last >= calendar.AddDays(first, maxStatisticsDays) {
		return nil, refusal.Invalid("INVALID_DATE", "first_date to last_date must be 1 to %d days, and %s to %s is not", maxStatisticsDays, first, last)
	}
	for day := first; day <= last; day = calendar.AddDays(day, 1) {
		days = append(days, day)
	}
	return days, nil
}
