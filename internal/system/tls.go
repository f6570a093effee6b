package system

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
)

// tlsConfigs are nil where a connection is plain.
type tlsConfigs struct {
	// listener is for the gRPC and HTTP ports.
	listener *tls.Config
	// self is for calls to this process's own listeners.
	self *tls.Config
	// peers is for calls to other processes.
	peers *tls.Config
}

func (c tlsConfigs) scheme() string {
	if c.listener != nil {
		return "https"
	}
	return "http"
}

func (p *Process) loadTLS(context.Context) (err error) {
	p.tls, err = newTLSConfigs(p.settings)
	return err
}

func newTLSConfigs(settings Settings) (configs tlsConfigs, err error) {
	if (settings.TLSCert == "") != (settings.TLSKey == "") {
		return configs, errors.New("--tls-cert and --tls-key must be given together")
	}
	if settings.TLSCert != "" {
		certificate, err := tls.LoadX509KeyPair(settings.TLSCert, settings.TLSKey)
		if err != nil {
			return configs, fmt.Errorf("--tls-cert and --tls-key: %w", err)
		}
		configs.listener = &tls.Config{Certificates: []tls.Certificate{certificate}}
		configs.self = trustOnly(certificate.Certificate[0])
	}
	if settings.TLSCA != "" {
		configs.peers, err = TrustAuthorities(settings.TLSCA)
	}
	return configs, err
}

// TrustAuthorities returns a caller's TLS settings for the file that --tls-ca names.
func TrustAuthorities(path string) (*tls.Config, error) {
	authorities, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("--tls-ca: %w", err)
	}
	config := &tls.Config{RootCAs: x509.NewCertPool()}
	if !config.RootCAs.AppendCertsFromPEM(authorities) {
		return nil, fmt.Errorf("--tls-ca: %s holds no PEM certificate", path)
	}
	return config, nil
}

// trustOnly pins one certificate. A process dials itself on loopback, which its certificate does not name.
func trustOnly(certificate []byte) *tls.Config {
	return &tls.Config{
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			if !bytes.Equal(state.PeerCertificates[0].Raw, certificate) {
				return errors.New("the server does not hold the certificate in --tls-cert")
			}
			return nil
		},
	}
}
