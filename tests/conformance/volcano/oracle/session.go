package main

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/record"
	"volcano.sh/apis/pkg/apis/scheduling"
	"volcano.sh/apis/pkg/apis/scheduling/v1beta1"
	"volcano.sh/volcano/pkg/scheduler"
	_ "volcano.sh/volcano/pkg/scheduler/actions"
	"volcano.sh/volcano/pkg/scheduler/api"
	"volcano.sh/volcano/pkg/scheduler/cache"
	"volcano.sh/volcano/pkg/scheduler/conf"
	"volcano.sh/volcano/pkg/scheduler/framework"
	"volcano.sh/volcano/pkg/scheduler/metrics"
)

// realScheduler is Volcano's own cache, actions and plugins, with writes to the API server sent to a recorder.
type realScheduler struct {
	cache    *cache.SchedulerCache
	recorder *recorder
	hints    bool
}

func newRealScheduler(hints bool) *realScheduler {
	metrics.InitKubeSchedulerRelatedMetrics()
	r := &recorder{}
	r.Cache = cache.NewCustomMockSchedulerCache("volcano", nil, nil, statusWriter{r}, nil, eventWriter{&record.FakeRecorder{}, r})
	return &realScheduler{cache: r.Cache.(*cache.SchedulerCache), recorder: r, hints: hints}
}

// fill replaces the cache's contents, so that each session starts from a settled view.
func (s *realScheduler) fill(c *cluster) error {
	sc := s.cache
	clear(sc.Jobs)
	clear(sc.Nodes)
	clear(sc.Queues)
	clear(sc.NamespaceCollection)
	sc.NodeList = nil
	for _, node := range all[*corev1.Node](c) {
		if err := sc.AddOrUpdateNode(node); err != nil {
			return err
		}
	}
	for _, class := range all[*schedulingv1.PriorityClass](c) {
		sc.AddPriorityClass(class)
	}
	for _, queue := range all[*v1beta1.Queue](c) {
		sc.AddQueueV1beta1(queue)
	}
	for _, quota := range all[*corev1.ResourceQuota](c) {
		sc.AddResourceQuota(quota)
	}
	// The sla and cdp plugins read the real clock, so the times that they compare with it are moved up to it.
	lag := time.Since(c.now().Time)
	for _, stored := range all[*v1beta1.PodGroup](c) {
		group := stored.DeepCopy()
		group.CreationTimestamp = metav1.NewTime(group.CreationTimestamp.Add(lag))
		sc.AddPodGroupV1beta1(group)
	}
	for _, stored := range all[*corev1.Pod](c) {
		pod := stored.DeepCopy()
		for i, condition := range pod.Status.Conditions {
			pod.Status.Conditions[i].LastTransitionTime = metav1.NewTime(condition.LastTransitionTime.Add(lag))
		}
		if pod.Spec.SchedulerName == "volcano" || pod.Spec.NodeName != "" {
			sc.AddPod(pod)
		}
	}
	var budgets []any
	for _, budget := range all[*policyv1.PodDisruptionBudget](c) {
		budgets = append(budgets, budget)
	}
	return sc.SharedInformerFactory().Policy().V1().PodDisruptionBudgets().Informer().GetIndexer().Replace(budgets, "")
}

func configOf(c *cluster) string {
	for _, configMap := range all[*corev1.ConfigMap](c) {
		if text, found := configMap.Data["volcano-scheduler.conf"]; found {
			return text
		}
	}
	return scheduler.DefaultSchedulerConf
}

func (s *realScheduler) runSession(c *cluster, res *result) (crashed bool, err error) {
	actions, tiers, arguments, _, err := scheduler.UnmarshalSchedulerConf(configOf(c))
	if err != nil {
		return false, err
	}
	conf.EnabledActionMap = map[string]bool{}
	for _, action := range actions {
		conf.EnabledActionMap[action.Name()] = true
	}
	if err := s.fill(c); err != nil {
		return false, err
	}
	s.recorder.begin(c)
	started := time.Now()
	defer func() {
		res.Seconds += time.Since(started).Seconds()
		if why := recover(); why != nil {
			crashed = true
			s.recorder.note(event{Type: "crash", Value: fmt.Sprint(why)})
		}
		s.recorder.apply()
		res.Events = append(res.Events, s.recorder.events...)
	}()

	session := framework.OpenSession(s.recorder, tiers, arguments)
	var running string
	if s.hints {
		witness(session, s.recorder, &running)
	}
	for _, action := range actions {
		running = action.Name()
		action.Execute(session)
	}
	s.noteStanding(session)
	framework.CloseSession(session)
	return false, nil
}

// noteStanding records the jobs that were admitted and the pods that are pipelined when the last action ends.
func (s *realScheduler) noteStanding(session *framework.Session) {
	for _, job := range session.Jobs {
		before := s.recorder.groups[string(job.UID)].Status.Phase
		if (before == v1beta1.PodGroupPending || before == "") && job.PodGroup.Status.Phase == scheduling.PodGroupInqueue {
			s.recorder.note(event{Type: "enqueue", Job: string(job.UID)})
		}
		for _, task := range job.TaskStatusIndex[api.Pipelined] {
			s.recorder.note(event{Type: "pipeline", Pod: key(task.Pod), Node: task.NodeName})
		}
	}
}
