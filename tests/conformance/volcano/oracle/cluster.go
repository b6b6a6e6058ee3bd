package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"fairground/conformance/internal/manifest"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	quota "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/kubernetes/pkg/quota/v1/evaluator/core"
	"k8s.io/utils/clock"
	"k8s.io/utils/ptr"
	"volcano.sh/apis/pkg/apis/scheduling/v1beta1"
)

const defaultGraceSeconds = 30

// cluster stands in for the API server and the kubelets: it holds the objects between sessions.
type cluster struct {
	script   *script
	shuffles bool
	cycle    int
	objects  []object            // in order of arrival
	ends     map[*corev1.Pod]int // the cycle before which it finishes or, if terminating, is gone
}

func newCluster(s *script, shuffles bool) *cluster {
	return &cluster{script: s, shuffles: shuffles, ends: map[*corev1.Pod]int{}}
}

func key(o metav1.Object) string { return o.GetNamespace() + "/" + o.GetName() }

func all[T object](c *cluster) (found []T) {
	for _, o := range c.objects {
		if typed, ok := o.(T); ok {
			found = append(found, typed)
		}
	}
	return found
}

func byKey[T object](c *cluster) map[string]T {
	found := map[string]T{}
	for _, o := range all[T](c) {
		found[key(o)] = o
	}
	return found
}

func finished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

func (c *cluster) now() metav1.Time {
	return metav1.NewTime(c.script.start.Add(time.Duration(c.cycle-1) * time.Second))
}

// advance does all that happens before the next cycle. It returns the pods that the controller made.
func (c *cluster) advance() []event {
	c.cycle++
	c.applyArrivals()
	c.objects = slices.DeleteFunc(c.objects, func(o object) bool {
		pod, _ := o.(*corev1.Pod)
		if c.ends[pod] != c.cycle {
			return false
		}
		pod.Status.Phase = corev1.PodSucceeded
		return pod.DeletionTimestamp != nil
	})
	made := c.reconcileJobs()
	c.countQuotas()
	if c.shuffles {
		rand.Shuffle(len(c.objects), func(i, j int) { c.objects[i], c.objects[j] = c.objects[j], c.objects[i] })
	}
	return made
}

func (c *cluster) applyArrivals() {
	identity := func(o object) string { return fmt.Sprintf("%T %s", o, key(o)) }
	places := map[string]int{}
	for i, o := range c.objects {
		places[identity(o)] = i
	}
	for _, written := range c.script.arrivals[c.cycle] {
		o := written.DeepCopyObject().(object)
		if i, known := places[identity(o)]; known {
			o.SetCreationTimestamp(c.objects[i].GetCreationTimestamp())
			c.objects[i] = o
		} else {
			c.objects = append(c.objects, o)
		}
		if o.GetCreationTimestamp().Time.IsZero() {
			o.SetCreationTimestamp(c.now())
		}
		if pod, ok := o.(*corev1.Pod); ok && pod.Spec.NodeName != "" && !finished(pod) {
			c.runFor(pod)
			if pod.DeletionTimestamp != nil {
				c.terminate(pod)
			}
		}
	}
}

// runFor starts the clock of a pod that has a duration.
func (c *cluster) runFor(pod *corev1.Pod) {
	span, timed, _ := manifest.Duration(pod, manifest.DurationKey) // checked on reading
	if !timed {
		return
	}
	cycles := cyclesIn(span)
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionTrue {
			cycles -= int(c.now().Sub(condition.LastTransitionTime.Time) / time.Second)
		}
	}
	c.ends[pod] = c.cycle + max(cycles, 1)
}

func (c *cluster) start(pod *corev1.Pod, node string) {
	scheduled := corev1.PodCondition{Type: corev1.PodScheduled, Status: corev1.ConditionTrue, LastTransitionTime: c.now()}
	pod.Spec.NodeName = node
	pod.Status = corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{scheduled}}
	c.runFor(pod)
}

// evict does what defaultEvictor.Evict does in Volcano v1.15.1, pkg/scheduler/cache/cache.go.
func (c *cluster) evict(pod *corev1.Pod) {
	pod.Status.Conditions = append(pod.Status.Conditions, corev1.PodCondition{
		Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Reason: corev1.PodReasonPreemptionByScheduler,
	})
	c.terminate(pod)
}

func (c *cluster) terminate(pod *corev1.Pod) {
	pod.DeletionTimestamp = ptr.To(metav1.Now())
	gone := c.cycle + max(int(ptr.Deref(pod.Spec.TerminationGracePeriodSeconds, defaultGraceSeconds)), 1)
	if finishes, timed := c.ends[pod]; !timed || gone < finishes {
		c.ends[pod] = gone
	}
}

// countQuotas stands in for the quota controller, with Kubernetes' own rule for a pod's usage.
func (c *cluster) countQuotas() {
	for _, q := range all[*corev1.ResourceQuota](c) {
		used := corev1.ResourceList{}
		for _, pod := range all[*corev1.Pod](c) {
			if pod.Namespace == q.Namespace {
				usage, _ := core.PodUsageFunc(pod, clock.RealClock{}) // fails only for what is not a pod
				used = quota.Add(used, usage)
			}
		}
		q.Status = corev1.ResourceQuotaStatus{Hard: q.Spec.Hard, Used: quota.Mask(used, quota.ResourceNames(q.Spec.Hard))}
	}
}

func (c *cluster) status(warnings map[string][]string) map[string]string {
	fields := map[string]string{}
	for _, pod := range all[*corev1.Pod](c) {
		name := "pod " + key(pod)
		fields[name+" phase"] = string(pod.Status.Phase)
		if pod.DeletionTimestamp != nil {
			fields[name+" phase"] = "Terminating"
		}
		fields[name+" message"] = ""
		for _, condition := range pod.Status.Conditions {
			if condition.Type == corev1.PodScheduled && condition.Message != "" {
				fields[name+" message"] = condition.Reason + ": " + condition.Message
			}
		}
	}
	for _, group := range all[*v1beta1.PodGroup](c) {
		name := "job " + key(group)
		fields[name+" phase"] = string(group.Status.Phase)
		fields[name+" events"] = strings.Join(warnings[key(group)], "\n")
		fields[name+" message"] = ""
		for _, condition := range group.Status.Conditions {
			if condition.Type == v1beta1.PodGroupUnschedulableType {
				fields[name+" message"] = condition.Reason + ": " + condition.Message
			}
		}
	}
	return fields
}
