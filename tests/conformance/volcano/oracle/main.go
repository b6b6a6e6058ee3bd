// Command volcano runs the real Volcano scheduler on Kubernetes manifests and prints its decisions.
//
// It reads one v1 List as JSON on standard input and prints one line of JSON per run.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
)

// A decision (enqueue, bind, evict, pipeline, nominate, phase), or a hint at how luck fell (try, ballot, create).
type event struct {
	Cycle  int      `json:"cycle"`
	Type   string   `json:"type"`
	Job    string   `json:"job,omitempty"`
	Pod    string   `json:"pod,omitempty"`
	Node   string   `json:"node,omitempty"`
	Action string   `json:"action,omitempty"`
	Value  string   `json:"value,omitempty"`
	Pods   []string `json:"pods,omitempty"`
}

type result struct {
	Events []event `json:"events"`
	// What kubectl would show after the last cycle, by kind, name and field.
	Status map[string]string `json:"status"`
	// Time spent inside sessions, without reading the input or filling the cache.
	Seconds float64 `json:"seconds"`
}

func main() {
	flags := flag.NewFlagSet("volcano", flag.ExitOnError)
	cycles := flags.Int("cycles", 1, "sessions to run, one virtual second apart")
	repeat := flags.Int("repeat", 1, "runs; all but the first shuffle the order in which objects arrive")
	hints := flags.Bool("hints", false, "also print the nodes tried and the order in which plugins met victims")
	_ = flags.Parse(os.Args[1:]) // ExitOnError
	klog.SetLogger(logr.Discard())

	if err := run(*cycles, *repeat, *hints); err != nil {
		fmt.Fprintln(os.Stderr, "volcano:", err)
		os.Exit(3) // Go's runtime exits with 2
	}
}

func run(cycles, repeat int, hints bool) error {
	script, err := readScript(os.Stdin)
	if err != nil {
		return err
	}
	real := newRealScheduler(hints)
	out := json.NewEncoder(os.Stdout)
	for i := range repeat {
		c := newCluster(script, i > 0)
		res := result{Events: []event{}}
		for crashed := false; c.cycle < cycles && !crashed; {
			res.Events = append(res.Events, c.advance()...)
			if crashed, err = real.runSession(c, &res); err != nil {
				return err
			}
			if !crashed && c.cycle == cycles {
				res.Status = c.status(real.recorder.warnings)
			}
		}
		if err := out.Encode(res); err != nil {
			return err
		}
	}
	return nil
}
