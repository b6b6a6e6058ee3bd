package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"fairground/conformance/internal/manifest"
	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	batch "volcano.sh/apis/pkg/apis/batch/v1alpha1"
	"volcano.sh/apis/pkg/apis/scheduling/v1beta1"
	controller "volcano.sh/volcano/pkg/controllers/job"
)

// A stand-in for Volcano's job controller (v1.15.1, pkg/controllers/job). It uses that package's own sums.

func checkJob(job *batch.Job) error {
	plain := len(job.Spec.Policies) == 0 && job.Spec.MinAvailable > 0
	for _, task := range job.Spec.Tasks {
		if _, _, err := manifest.Duration(&task.Template, manifest.DurationKey); err != nil {
			return err
		}
		plain = plain && len(task.Policies) == 0 && task.DependsOn == nil && task.MinAvailable != nil &&
			task.Template.Spec.PriorityClassName == ""
	}
	if !plain {
		return fmt.Errorf("the Job %s must state every minAvailable, and no policies, dependsOn or task classes", job.Name)
	}
	return nil
}

func groupOf(job *batch.Job) *v1beta1.PodGroup {
	spec := v1beta1.PodGroupSpec{
		Queue: job.Spec.Queue, MinMember: job.Spec.MinAvailable, PriorityClassName: job.Spec.PriorityClassName,
		MinTaskMember: map[string]int32{},
	}
	var tasks controller.TasksPriority
	var minimums int32
	for _, task := range job.Spec.Tasks {
		tasks = append(tasks, controller.TaskPriority{TaskSpec: task})
		spec.MinTaskMember[task.Name] = *task.MinAvailable
		minimums += *task.MinAvailable
	}
	if spec.MinMember < minimums {
		spec.MinResources = ptr.To(tasks.CalcFirstCountResources(spec.MinMember))
	} else {
		spec.MinResources = ptr.To(tasks.CalcPGMinResources(spec.MinMember))
	}
	return &v1beta1.PodGroup{ObjectMeta: job.ObjectMeta, Spec: spec, Status: v1beta1.PodGroupStatus{Phase: v1beta1.PodGroupPending}}
}

func (c *cluster) newPod(job *batch.Job, task batch.TaskSpec, name string) *corev1.Pod {
	template := task.Template.DeepCopy()
	pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec, Status: corev1.PodStatus{Phase: corev1.PodPending}}
	pod.Name, pod.Namespace, pod.CreationTimestamp = name, job.Namespace, c.now()
	pod.UID = types.UID(fmt.Sprintf("%016x", rand.Uint64()))
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, v1beta1.KubeGroupNameAnnotationKey, job.Name)
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, batch.TaskSpecKey, task.Name)
	pod.Spec.SchedulerName = cmp.Or(pod.Spec.SchedulerName, "volcano")
	pod.Spec.PriorityClassName, pod.Spec.Priority = job.Spec.PriorityClassName, ptr.To(int32(0))
	if class := byKey[*schedulingv1.PriorityClass](c)["/"+job.Spec.PriorityClassName]; class != nil {
		pod.Spec.Priority = &class.Value
	}
	return pod
}

// reconcileJobs gives each Job its PodGroup and, once that is admitted, any pods that are missing.
func (c *cluster) reconcileJobs() (made []event) {
	groups, pods := byKey[*v1beta1.PodGroup](c), byKey[*corev1.Pod](c)
	for _, job := range all[*batch.Job](c) {
		group := groups[key(job)]
		if group == nil {
			c.objects = append(c.objects, groupOf(job))
			continue
		}
		complete := true
		for _, task := range job.Spec.Tasks {
			for i := range int(task.Replicas) {
				name := controller.MakePodName(job.Name, task.Name, i)
				pod := pods[job.Namespace+"/"+name]
				complete = complete && pod != nil && finished(pod)
				if pod == nil && group.Status.Phase != v1beta1.PodGroupPending {
					pod = c.newPod(job, task, name)
					c.objects = append(c.objects, pod)
					made = append(made, event{Cycle: c.cycle, Type: "create", Pod: key(pod), Value: string(pod.UID)})
				}
			}
		}
		if complete {
			c.objects = slices.DeleteFunc(c.objects, func(o object) bool { return o == object(job) || o == object(group) })
		}
	}
	return made
}
