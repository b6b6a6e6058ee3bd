package main

import (
	"fmt"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/record"
	"volcano.sh/apis/pkg/apis/scheduling/scheme"
	"volcano.sh/apis/pkg/apis/scheduling/v1beta1"
	shard "volcano.sh/apis/pkg/apis/shard/v1alpha1"
	"volcano.sh/volcano/pkg/scheduler/api"
	"volcano.sh/volcano/pkg/scheduler/cache"
)

// recorder takes one session's binds, evictions, status updates and events in place of the API server.
type recorder struct {
	cache.Cache

	mutex    sync.Mutex // statuses are written by several workers
	cluster  *cluster
	pods     map[string]*corev1.Pod
	groups   map[string]*v1beta1.PodGroup
	events   []event
	warnings map[string][]string // by PodGroup
}

func (r *recorder) begin(c *cluster) {
	r.cluster, r.events, r.warnings = c, nil, map[string][]string{}
	r.pods, r.groups = byKey[*corev1.Pod](c), byKey[*v1beta1.PodGroup](c)
}

func (r *recorder) note(e event) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	e.Cycle = r.cluster.cycle
	r.events = append(r.events, e)
}

// apply starts the pods that were bound and deletes those that were evicted.
func (r *recorder) apply() {
	for _, e := range r.events {
		switch e.Type {
		case "evict":
			r.cluster.evict(r.pods[e.Pod])
		case "bind":
			r.cluster.start(r.pods[e.Pod], e.Node)
		}
	}
}

func (r *recorder) AddBindTask(bind *cache.BindContext) error {
	r.note(event{Type: "bind", Pod: key(bind.TaskInfo.Pod), Node: bind.TaskInfo.NodeName})
	return nil
}

func (r *recorder) Evict(task *api.TaskInfo, _ string) error {
	r.note(event{Type: "evict", Pod: key(task.Pod), Node: task.NodeName})
	return nil
}

// statusWriter is the recorder as Volcano's StatusUpdater.
type statusWriter struct{ *recorder }

func (r statusWriter) UpdatePodStatus(pod *corev1.Pod) (*corev1.Pod, error) {
	stored := r.pods[key(pod)]
	if node := pod.Status.NominatedNodeName; node != stored.Status.NominatedNodeName {
		r.note(event{Type: "nominate", Pod: key(pod), Node: node})
	}
	stored.Status = pod.Status // only of a waiting pod, whose times nothing reads
	return pod, nil
}

func (r statusWriter) UpdatePodGroup(group *api.PodGroup) (*api.PodGroup, error) {
	stored := r.groups[key(group)]
	if phase := string(group.Status.Phase); phase != string(stored.Status.Phase) {
		r.note(event{Type: "phase", Job: key(group), Value: phase})
	}
	return group, scheme.Scheme.Convert(&group.Status, &stored.Status, nil)
}

func (statusWriter) UpdateQueueStatus(*api.QueueInfo) error { return nil }

func (statusWriter) UpdateNodeShardStatus(s *shard.NodeShard) (*shard.NodeShard, error) {
	return s, nil
}

// eventWriter is the recorder as Kubernetes' EventRecorder.
type eventWriter struct {
	*record.FakeRecorder
	*recorder
}

func (r eventWriter) Eventf(about runtime.Object, _, reason, message string, values ...any) {
	if group, ok := about.(*v1beta1.PodGroup); ok && reason == string(v1beta1.PodGroupUnschedulableType) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.warnings[key(group)] = append(r.warnings[key(group)], fmt.Sprintf(message, values...))
	}
}
