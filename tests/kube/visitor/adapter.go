package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

const (
	metricsAPI = "custom.metrics.k8s.io/v1beta2"
	demand     = "parlor_search_demand"
	account    = "/var/run/secrets/kubernetes.io/serviceaccount/"
)

type object = map[string]any

// serveDemand stands in for Prometheus and its adapter. It serves each pod's demand as a custom metric,
// which it reads from the pod when it is asked.
func serveDemand(ctx context.Context) (any, error) {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /apis/"+metricsAPI, func(w http.ResponseWriter, _ *http.Request) {
		reply(w, object{"kind": "APIResourceList", "apiVersion": "v1", "groupVersion": metricsAPI, "resources": []object{
			{"name": "pods/" + demand, "namespaced": true, "kind": "MetricValueList", "verbs": []string{"get"}},
		}})
	})
	routes.HandleFunc("GET /apis/"+metricsAPI+"/namespaces/{namespace}/pods/{all}/"+demand, func(w http.ResponseWriter, r *http.Request) {
		pods, err := listPods(r.Context(), r.PathValue("namespace"), r.URL.Query().Get("labelSelector"))
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		items := []object{}
		for _, pod := range pods {
			if value, err := meanDemand(r.Context(), pod.Status.PodIP); err == nil { // a pod that is starting has none yet
				items = append(items, object{
					"describedObject": object{"kind": "Pod", "apiVersion": "/v1", "namespace": r.PathValue("namespace"), "name": pod.Metadata.Name},
					"metric":          object{"name": demand},
					"timestamp":       time.Now().UTC().Format(time.RFC3339),
					"value":           fmt.Sprintf("%.0fm", 1000*value),
				})
			}
		}
		reply(w, object{"kind": "MetricValueList", "apiVersion": metricsAPI, "metadata": object{}, "items": items})
	})
	listener, err := net.Listen("tcp", ":8443")
	if err != nil {
		return nil, err
	}
	(&httptest.Server{Listener: listener, Config: &http.Server{Handler: routes}}).StartTLS()
	<-ctx.Done()
	return nil, ctx.Err()
}

func reply(w http.ResponseWriter, body object) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body)
}

type pod struct {
	Metadata struct{ Name string }
	Status   struct{ PodIP string }
}

func listPods(ctx context.Context, namespace, selector string) ([]pod, error) {
	token, tokenErr := os.ReadFile(account + "token")
	authority, authorityErr := os.ReadFile(account + "ca.crt")
	address := "https://" + net.JoinHostPort(os.Getenv("KUBERNETES_SERVICE_HOST"), os.Getenv("KUBERNETES_SERVICE_PORT"))
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address+"/api/v1/namespaces/"+namespace+"/pods?labelSelector="+url.QueryEscape(selector), nil)
	if err := errors.Join(tokenErr, authorityErr, err); err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+string(token))
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(authority)
	response, err := (&http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}, DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var list struct{ Items []pod }
	err = json.NewDecoder(response.Body).Decode(&list)
	return list.Items, err
}

// meanDemand takes a few readings, as the manual's adapter rule takes a mean, since one is often 0 or 1.
func meanDemand(ctx context.Context, ip string) (mean float64, err error) {
	const readings = 5
	if ip == "" {
		return 0, errors.New("the pod has no address yet")
	}
	ctx, cancel := context.WithTimeout(ctx, 4*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+net.JoinHostPort(ip, "9090")+"/metrics", nil)
	if err != nil {
		return 0, err
	}
	for range readings {
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return 0, err
		}
		parser := expfmt.NewTextParser(model.UTF8Validation)
		families, err := parser.TextToMetricFamilies(response.Body)
		if err := errors.Join(err, response.Body.Close()); err != nil {
			return 0, err
		}
		for _, metric := range families[demand].GetMetric() {
			mean += metric.GetGauge().GetValue() / readings
		}
		time.Sleep(170 * time.Millisecond)
	}
	return mean, nil
}
