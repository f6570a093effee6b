//go:build !linux

package rpc

import "syscall"

// setAckTimeout does nothing where TCP has no such option. There, gRPC's pings find a lost peer.
func setAckTimeout(string, string, syscall.RawConn) error { return nil }
