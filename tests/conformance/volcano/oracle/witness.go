package main

import (
	"slices"

	"k8s.io/utils/ptr"
	"volcano.sh/volcano/pkg/scheduler/api"
	"volcano.sh/volcano/pkg/scheduler/conf"
	"volcano.sh/volcano/pkg/scheduler/framework"
	"volcano.sh/volcano/pkg/scheduler/plugins/util"
)

// witness records how luck falls in a session. It sits in a tier of its own and always abstains, so it decides nothing.
func witness(session *framework.Session, r *recorder, action *string) {
	const name = "witness"
	ballot := func(claimant *api.TaskInfo, candidates []*api.TaskInfo) ([]*api.TaskInfo, int) {
		e := event{Type: "ballot", Pod: key(claimant.Pod), Action: *action}
		for _, task := range candidates {
			e.Node, e.Pods = task.NodeName, append(e.Pods, key(task.Pod))
		}
		if len(candidates) > 0 {
			r.note(e)
		}
		return nil, util.Abstain
	}
	session.AddPreemptableFn(name, ballot)
	session.AddReclaimableFn(name, ballot)
	option := conf.PluginOption{Name: name, EnabledPreemptable: ptr.To(true), EnabledReclaimable: ptr.To(true)}
	session.Tiers = slices.Concat([]conf.Tier{{Plugins: []conf.PluginOption{option}}}, session.Tiers)
	session.AddEventHandler(&framework.EventHandler{AllocateFunc: func(e *framework.Event) {
		if e.Task.Status == api.Allocated || e.Task.Status == api.Pipelined {
			r.note(event{Type: "try", Pod: key(e.Task.Pod), Node: e.Task.NodeName, Action: *action})
		}
	}})
}
