package rpc

// Aside runs work on a goroutine of its own, and waits for it. A stream's goroutine keeps the deepest
// stack that it has had for as long as it idles, so each of many thousand watchers does its deep work here.
func Aside(work func() error) error {
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() { done <- err }()
		defer recoverInto(&err)
		err = work()
	}()
	return <-done
}
