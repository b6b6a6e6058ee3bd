package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	batch "volcano.sh/apis/pkg/apis/batch/v1alpha1"
	"volcano.sh/apis/pkg/apis/scheduling/v1beta1"
)

const (
	atKey       = "fairground/at"
	durationKey = "fairground/duration"
)

type object interface {
	metav1.Object
	runtime.Object
}

var kinds = map[string]func() object{
	"v1 ConfigMap":                           func() object { return &corev1.ConfigMap{} },
	"v1 Node":                                func() object { return &corev1.Node{} },
	"v1 Pod":                                 func() object { return &corev1.Pod{} },
	"v1 ResourceQuota":                       func() object { return &corev1.ResourceQuota{} },
	"policy/v1 PodDisruptionBudget":          func() object { return &policyv1.PodDisruptionBudget{} },
	"scheduling.k8s.io/v1 PriorityClass":     func() object { return &schedulingv1.PriorityClass{} },
	"scheduling.volcano.sh/v1beta1 Queue":    func() object { return &v1beta1.Queue{} },
	"scheduling.volcano.sh/v1beta1 PodGroup": func() object { return &v1beta1.PodGroup{} },
	"batch.volcano.sh/v1alpha1 Job":          func() object { return &batch.Job{} },
}

// script is the input: the objects to apply before each cycle.
type script struct {
	start    time.Time // the newest creationTimestamp of those present at the start
	arrivals map[int][]object
}

// cyclesIn rounds a duration up to whole cycles. An empty text gives 0.
func cyclesIn(text string) (int, error) {
	span, err := time.ParseDuration(cmp.Or(text, "0s"))
	return int((span + time.Second - 1) / time.Second), err
}

func readObject(raw json.RawMessage) (object, error) {
	var head metav1.TypeMeta
	if err := json.Unmarshal(raw, &head); err != nil {
		return nil, err
	}
	blank, known := kinds[head.APIVersion+" "+head.Kind]
	if !known {
		return nil, fmt.Errorf("the oracle does not know the kind %q of %q", head.Kind, head.APIVersion)
	}
	o := blank()
	if err := json.Unmarshal(raw, o); err != nil {
		return nil, fmt.Errorf("reading a %s: %w", head.Kind, err)
	}
	if job, ok := o.(*batch.Job); ok {
		return o, checkJob(job)
	}
	_, err := cyclesIn(o.GetAnnotations()[durationKey])
	return o, err
}

// readScript takes objects as the API server stores them: it applies no defaults.
func readScript(input []byte) (*script, error) {
	var list struct{ Items []json.RawMessage }
	if err := json.Unmarshal(input, &list); err != nil {
		return nil, err
	}
	s := &script{arrivals: map[int][]object{}}
	for _, raw := range list.Items {
		o, err := readObject(raw)
		if err != nil {
			return nil, err
		}
		wait, err := cyclesIn(o.GetAnnotations()[atKey])
		if err != nil {
			return nil, err
		}
		s.arrivals[wait+1] = append(s.arrivals[wait+1], o)
		if created := o.GetCreationTimestamp().Time; wait == 0 && created.After(s.start) {
			s.start = created
		}
	}
	return s, nil
}
