package rpc

import (
	"cmp"
	"syscall"

	"golang.org/x/sys/unix"
)

func setAckTimeout(_, _ string, socket syscall.RawConn) error {
	var refused error
	err := socket.Control(func(fd uintptr) {
		refused = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int(ackTimeout.Milliseconds()))
	})
	return cmp.Or(err, refused)
}
