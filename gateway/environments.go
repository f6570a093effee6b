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
	for _, service := range g.config.Services {
		game, isGame := catalog.Named(service.Name)
		if !isGame {
			continue
		}
		for pattern, handler := range openenv.Routes("/env/"+game.Name, openenv.Config{
			Game:     gameclient.Client{Game: game, Conn: service.Conn},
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
