package main

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"
)

// A kubelet's format, in which every timestamp has the same width.
const stampFormat = "2006-01-02T15:04:05.000000000Z07:00"

var (
	stampsLock sync.Mutex
	// The log files have no timestamps, so each line keeps the time at which it was first served.
	stamps = map[string][]time.Time{}
)

func stampOf(name string, line int) time.Time {
	stampsLock.Lock()
	defer stampsLock.Unlock()
	if line == len(stamps[name]) {
		stamps[name] = append(stamps[name], time.Now().UTC())
	}
	return stamps[name][line]
}

// The nodes' process locks a log while its container runs.
func isRunning(file *os.File) bool {
	defer syscall.Flock(int(file.Fd()), syscall.LOCK_UN)
	return syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB) != nil
}

// Of kubectl's options, --follow, --timestamps and --since-time work. Others, such as --tail, are ignored.
func serveLog(w http.ResponseWriter, r *http.Request) {
	name := filepath.Join(r.PathValue("namespace"), r.PathValue("pod"), r.PathValue("container")+".log")
	file, err := os.OpenInRoot(*logs, name)
	if err != nil {
		fmt.Fprintln(w, "The sandbox has run no process for this container.")
		return
	}
	defer file.Close()
	query, reader := r.URL.Query(), bufio.NewReader(file)
	since, _ := time.Parse(time.RFC3339, query.Get("sinceTime"))
	number, line, expectsMore := 0, "", query.Get("follow") == "true"
	for r.Context().Err() == nil {
		part, err := reader.ReadString('\n')
		line += part
		if err != nil && expectsMore {
			_ = http.NewResponseController(w).Flush()
			if expectsMore = isRunning(file); expectsMore {
				time.Sleep(200 * time.Millisecond)
			}
			continue
		}
		if line == "" {
			return
		}
		if stamp := stampOf(name, number); !stamp.Before(since) {
			if query.Get("timestamps") == "true" {
				fmt.Fprint(w, stamp.Format(stampFormat), " ")
			}
			fmt.Fprint(w, line)
		}
		if err != nil {
			return
		}
		number, line = number+1, ""
	}
}
