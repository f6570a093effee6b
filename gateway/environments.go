package gateway

import (
	"cmp"

	"github.com/parlor/parlor/gateway/openenv"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/match/episode"
)

// mountEnvironments serves each deployed game's episodes to OpenEnv's clients.
func (g *Gateway) mountEnvironments() {
	conns := connsByName(g.config.Services)
	for _, game := range catalog.Games {
		if conns[game.Name] == nil {
			continue
		}
		for pattern, handler := range openenv.Routes("/env/"+game.Name, openenv.Config{
			Game:     gameclient.Client{Game: game, Conn: conns[game.Name]},
			Sockets:  cmp.Or(g.config.Episodes, episode.DefaultOpen),
			Idle:     cmp.Or(g.config.EpisodeIdle, episode.DefaultIdle),
			Origins:  g.config.Origins,
			Decode:   decodeBody,
			Admit:    g.limits.admitCall,
			Stopping: g.stopping,
		}) {
			g.mount(pattern, handler)
		}
	}
}
