package rpc

// OnFreshStack runs work on a new goroutine, and waits for it. A goroutine keeps the largest stack that
// it has needed while it idles, so a stream that did its deep calls itself would hold that memory, for
// each of many thousand watchers.
func OnFreshStack(work func() error) error {
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() { done <- err }()
		defer recoverInto(&err)
		err = work()
	}()
	return <-done
}
