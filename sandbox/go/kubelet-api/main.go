// The two kubelet endpoints behind `kubectl port-forward` and `kubectl logs`, for every node of a sandbox.
// It is in Go because port-forward speaks SPDY, which Kubernetes' own library serves.
package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"time"

	"golang.org/x/net/proxy"
	"k8s.io/cri-streaming/pkg/streaming/portforward"
)

var (
	address    = flag.String("address", "", "where to listen")
	cert       = flag.String("cert", "", "serving certificate")
	key        = flag.String("key", "", "its key")
	clientCA   = flag.String("client-ca", "", "the authority that signed the API server's client certificate")
	podNetwork = flag.String("pod-network", "", "address of the SOCKS proxy that leads to pods")
	logs       = flag.String("logs", "", "folder that holds NAMESPACE/POD/CONTAINER.log")
)

type forwarder struct{ network proxy.Dialer }

func (f forwarder) PortForward(_ context.Context, pod, _ string, port int32, stream io.ReadWriteCloser) error {
	backend, err := f.network.Dial("tcp", fmt.Sprintf("%s:%d", pod, port))
	if err != nil {
		return err
	}
	defer backend.Close()
	go func() {
		_, _ = io.Copy(backend, stream)
		_ = backend.(interface{ CloseWrite() error }).CloseWrite()
	}()
	// kubectl drops the whole tunnel on an error, so one broken connection is not reported as one.
	_, _ = io.Copy(stream, backend)
	return nil
}

func (f forwarder) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	options, err := portforward.NewV4Options(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	pod := r.PathValue("namespace") + "/" + r.PathValue("pod")
	portforward.ServePortForward(w, r, f, pod, "", options, 4*time.Hour, 30*time.Second, portforward.SupportedProtocols)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	flag.Parse()
	go func() {
		// The parent holds the other end, so this ends with it however it dies.
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(0)
	}()
	clients := x509.NewCertPool()
	clients.AppendCertsFromPEM(must(os.ReadFile(*clientCA)))
	http.Handle("/portForward/{namespace}/{pod}", forwarder{must(proxy.SOCKS5("tcp", *podNetwork, nil, proxy.Direct))})
	http.HandleFunc("GET /containerLogs/{namespace}/{pod}/{container}", serveLog)
	server := http.Server{
		Addr:      *address,
		TLSConfig: &tls.Config{ClientAuth: tls.RequireAndVerifyClientCert, ClientCAs: clients},
	}
	log.Fatal(server.ListenAndServeTLS(*cert, *key))
}
