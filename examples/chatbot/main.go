// Chatbot hosts rated games of Connect 4 between the users of a chat, over gRPC. Parlor holds the games, so
// the bot can be stopped at any moment: all that it keeps is how far it has got with its announcements.
//
// The chat is the terminal. Each line of input is a channel, a user and a message:
//
//	#games ann !challenge bob
//	#games bob !accept
//	#games ann !drop 4
//	#games bob !ladder
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/parlor/parlor/client"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func main() {
	address := flag.String("address", "127.0.0.1:50051", "gRPC address of parlor serve, or without !ladder of the connect4 service")
	bookmark := flag.String("bookmark", "chatbot.bookmark", "file that says how far announcements have got")
	turnLimit := flag.Duration("turn-limit", 10*time.Minute, "time for each move, and for accepting a challenge")
	flag.Parse()

	token := os.Getenv("PARLOR_TOKEN")
	if token == "" {
		log.Fatal("set PARLOR_TOKEN to what `parlor token chatbot` prints")
	}
	conn, err := client.Dial(*address, client.WithToken(token))
	if err != nil {
		log.Fatal(err)
	}
	b := &bot{
		games: connect4v1.NewConnect4ServiceClient(conn), players: playersv1.NewPlayersServiceClient(conn),
		bookmark: *bookmark, turnLimit: *turnLimit, chat: os.Stdout,
	}
	if err := b.run(context.Background(), os.Stdin); err != nil {
		log.Fatal(err)
	}
}

type bot struct {
	games     connect4v1.Connect4ServiceClient
	players   playersv1.PlayersServiceClient
	bookmark  string
	turnLimit time.Duration

	speaking sync.Mutex
	chat     io.Writer
}

// run obeys messages and announces games, until the messages end or announcing fails for good.
func (b *bot) run(ctx context.Context, messages io.Reader) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	heard := make(chan error, 1)
	go func() {
		heard <- b.listen(ctx, messages)
		stop()
	}()
	if err := b.announce(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return <-heard
}

func (b *bot) listen(ctx context.Context, messages io.Reader) error {
	lines := bufio.NewScanner(messages)
	for lines.Scan() {
		if words := strings.Fields(lines.Text()); len(words) >= 3 && strings.HasPrefix(words[2], "!") {
			b.obey(ctx, message{channel: words[0], user: words[1], command: words[2], argument: strings.Join(words[3:], " ")})
		}
	}
	return lines.Err()
}

func (b *bot) say(channel, text string) {
	b.speaking.Lock()
	defer b.speaking.Unlock()
	for line := range strings.SplitSeq(text, "\n") {
		fmt.Fprintln(b.chat, channel, line)
	}
}
