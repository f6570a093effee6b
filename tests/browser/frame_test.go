package browser

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// inside returns the tab as seen from within the frame of a <parlor-game>.
func (b *tab) inside(element string) *tab {
	b.t.Helper()
	await[bool](b, "Boolean($(%q)?.shadowRoot?.firstChild?.style.height)", element)
	return &tab{t: b.t, ctx: b.ctx, site: b.site, outer: b, element: element}
}

// evaluate runs an expression in the tab's page, or in its frame.
func evaluate[T any](b *tab, expression string) chromedp.Action[T] {
	if b.outer == nil {
		return chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise)
	}
	return func(ctx context.Context, target *chromedp.Target) (result T, err error) {
		frame, err := cdp.Call(ctx, target, runtime.Evaluate, runtime.EvaluateParams{Expression: script("$(%q).shadowRoot.firstChild", b.element)})
		if err != nil {
			return result, err
		}
		described, err := cdp.Call(ctx, target, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: frame.Result.ObjectID})
		if err != nil {
			return result, err
		}
		world, err := cdp.Call(ctx, target, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: described.Node.FrameID, WorldName: "test"})
		if err != nil {
			return result, err
		}
		inWorld := func(params *runtime.EvaluateParams) { params.ContextID = world.ExecutionContextID }
		return chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise, inWorld)(ctx, target)
	}
}

// onScreen scrolls a point of a frame into sight, and returns where in the window it then is.
func (b *tab) onScreen(at point) point {
	b.t.Helper()
	if b.outer == nil {
		return at
	}
	// The browser decides which frame a click goes to by what it last painted.
	return eval[point](b.outer, `((frame, x, y) => {
		const top = () => frame.getBoundingClientRect().top + y;
		if (top() < 10 || top() > innerHeight - 10) scrollBy(0, top() - innerHeight / 2);
		const painted = new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
		return painted.then(() => ({ X: frame.getBoundingClientRect().left + x, Y: top() }));
	})($(%q), %f, %f)`, b.element, at.X, at.Y)
}
