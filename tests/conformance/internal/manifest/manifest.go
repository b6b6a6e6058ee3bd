// Package manifest reads the input that both oracles take: one v1 List, with Fairground's timing annotations.
package manifest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

const (
	AtKey       = "fairground/at"
	DurationKey = "fairground/duration"
)

type Object interface {
	metav1.Object
	runtime.Object
}

// Kinds makes a blank object for each "apiVersion kind" that an oracle knows.
type Kinds map[string]func() Object

// Arrival is an object, as the API server stores it, and the time at which it is applied.
type Arrival struct {
	At     time.Duration
	Object Object
}

// Read refuses any kind that it is not given.
func Read(input io.Reader, kinds Kinds) ([]Arrival, error) {
	var list struct {
		Kind  string
		Items []json.RawMessage
	}
	if err := json.NewDecoder(input).Decode(&list); err != nil {
		return nil, err
	}
	if list.Kind != "List" {
		return nil, errors.New("the input is not a v1 List")
	}
	arrivals := make([]Arrival, len(list.Items))
	for i, item := range list.Items {
		var err error
		if arrivals[i], err = readItem(item, kinds); err != nil {
			return nil, fmt.Errorf("items[%d]: %w", i, err)
		}
	}
	return arrivals, nil
}

func readItem(item json.RawMessage, kinds Kinds) (a Arrival, err error) {
	var head metav1.TypeMeta
	if err = json.Unmarshal(item, &head); err != nil {
		return a, err
	}
	blank, known := kinds[head.APIVersion+" "+head.Kind]
	if !known {
		return a, fmt.Errorf("the oracle does not know the kind %q of %q", head.Kind, head.APIVersion)
	}
	a.Object = blank()
	if err = json.Unmarshal(item, a.Object); err != nil {
		return a, err
	}
	if _, _, err = Duration(a.Object, DurationKey); err != nil {
		return a, err
	}
	a.At, _, err = Duration(a.Object, AtKey)
	return a, err
}

// Duration reads one of the timing annotations.
func Duration(object metav1.Object, key string) (d time.Duration, present bool, err error) {
	text, present := object.GetAnnotations()[key]
	if !present {
		return 0, false, nil
	}
	if d, err = time.ParseDuration(text); err != nil || d < 0 {
		return 0, true, fmt.Errorf("%s: %s is %q, not a duration such as 90s", object.GetName(), key, text)
	}
	return d, true, nil
}
