package system

import (
	"context"
	"slices"
	"strconv"

	"github.com/spf13/pflag"
	"google.golang.org/grpc"
)

// An API is what a caller knows of a service.
type API struct {
	// Name is the service's name in flags, programs and the compose file.
	Name string
	// port is where it listens by default when it runs alone.
	port int
	desc *grpc.ServiceDesc
}

func (api API) address() string { return "127.0.0.1:" + strconv.Itoa(api.port) }

// A Service is an API and the way to run it.
type Service struct {
	API
	stateless bool
	// searches says that the service takes cores from the process's pool.
	searches bool
	// calls are the services that open may dial.
	calls []API
	// flags, if set, adds the settings that not every service has.
	flags func(*Settings, *pflag.FlagSet)
	open  func(context.Context, *Process) (implementation, error)
}

// A Plan says what one process runs.
type Plan struct {
	Services []Service
	Gateway  bool
}

// Name returns the name of the program that runs the plan.
func (plan Plan) Name() string {
	switch {
	case plan.Gateway && len(plan.Services) == 0:
		return "parlor-gateway"
	case !plan.Gateway && len(plan.Services) == 1:
		return "parlor-" + plan.Services[0].Name
	default:
		return "parlor"
	}
}

func (plan Plan) runs(api API) bool {
	return slices.ContainsFunc(plan.Services, func(service Service) bool { return service.Name == api.Name })
}

func (plan Plan) storesData() bool { return len(plan.databases()) > 0 }

// peers returns the services that the plan calls in other processes.
func (plan Plan) peers() (peers []API) {
	for _, api := range apis {
		called := slices.ContainsFunc(plan.Services, func(service Service) bool { return slices.Contains(service.calls, api) })
		if (plan.Gateway || called) && !plan.runs(api) {
			peers = append(peers, api)
		}
	}
	return peers
}
