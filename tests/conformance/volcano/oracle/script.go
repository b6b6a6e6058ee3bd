package main

import (
	"io"
	"time"

	"fairground/conformance/internal/manifest"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	batch "volcano.sh/apis/pkg/apis/batch/v1alpha1"
	"volcano.sh/apis/pkg/apis/scheduling/v1beta1"
)

type object = manifest.Object

var kinds = manifest.Kinds{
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

// cyclesIn rounds a duration up to whole cycles.
func cyclesIn(span time.Duration) int { return int((span + time.Second - 1) / time.Second) }

// readScript takes objects as the API server stores them: it applies no defaults.
func readScript(input io.Reader) (*script, error) {
	arrivals, err := manifest.Read(input, kinds)
	if err != nil {
		return nil, err
	}
	s := &script{arrivals: map[int][]object{}}
	for _, a := range arrivals {
		if job, ok := a.Object.(*batch.Job); ok {
			if err := checkJob(job); err != nil {
				return nil, err
			}
		}
		s.arrivals[cyclesIn(a.At)+1] = append(s.arrivals[cyclesIn(a.At)+1], a.Object)
		if created := a.Object.GetCreationTimestamp().Time; a.At == 0 && created.After(s.start) {
			s.start = created
		}
	}
	return s, nil
}
