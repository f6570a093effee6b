// Package pause lets whoever runs a long search hold it still for a while, so that another search can
// have its core. The engines mark the places at which they can wait, and internal/slots decides when they do.
package pause

import "context"

type waitKey struct{}

// With returns a context whose pause points call wait. It must return at once while the search may
// run, and in any case when the context that it is given ends.
func With(ctx context.Context, wait func(context.Context)) context.Context {
	return context.WithValue(ctx, waitKey{}, wait)
}

// Point waits for as long as the search is paused, and then returns ctx.Err(). A search should reach
// one every few milliseconds, and hold no lock there that another search may need.
func Point(ctx context.Context) error {
	if wait, ok := ctx.Value(waitKey{}).(func(context.Context)); ok {
		wait(ctx)
	}
	return ctx.Err()
}
