// Toadant plays two programming contests, Toads and Frogs and Langton's Ant,
// and tells them apart by the first line of its input. The constant below is
// its manual.
//
//   - main.go has the command line, the console and the budget that both games are
//     handed, the review's inputs, and the export of the bot as one Go file.
//   - toads.go has minimax, the setting of traps in lost positions, the review
//     of a board, and the export of the policy as Logic Mill rules.
//   - ant.go has the planner for own grids, the search for a shared one, and the
//     review of a game.
//   - ant_test.go has, after its tests, the arena, the referee and the trainer.
package main

import (
	"bufio"
	"bytes"
	"embed"
	"errors"
	"flag"
	"fmt"
	"go/scanner"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"
	"unicode/utf8"
)

const manual = `toadant plays Toads and Frogs or Langton's Ant, whichever arrives on stdin.

Toads and Frogs: each line is a board, answered by the board after our move.
  $ echo '[tttt____ffff]' | toadant
  [ttt_t___ffff]

Langton's Ant: dimension, picks and steps, then a line a turn with the
opponent's "row col", answered by ours. "-1 -1" has us open a round, and
"-2 -2" ends a round that we opened.
  $ printf '%s\n' 15 20 150 '-1 -1' '7 8' | toadant
`

func main() {
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// ---- The command line

// options are the flags that say how to play.
type options struct {
	time    time.Duration
	work    int // replaces the clock, unless it is 0
	seed    int64
	grid    gridKind
	verbose bool
}

// run is the whole program. It returns the exit status.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	opts, job, err := parseFlags(args, stderr)
	if errors.Is(err, flag.ErrHelp) {
		return 0
	} else if err != nil {
		fmt.Fprintf(stderr, "toadant: %s (see -h)\n", printable(err))
		return 2
	} else if opts.work > mostWork {
		fmt.Fprintf(stderr, "toadant: -work %d: on a shared grid the tree is full after about %d walks\n", opts.work, mostWork)
	}
	err = job(newConsole(opts, time.Now, stdin, stdout, stderr))
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(stderr, "toadant:", err)
	}
	return 1
}

// errReported fails a run whose faults are on stderr already.
var errReported = errors.New("bad input")

// A job is what a run does: play, unless a flag asks for a tool.
type job func(*console) error

func parseFlags(args []string, help io.Writer) (opts options, chosen job, err error) {
	opts = defaults()
	flags := flag.NewFlagSet("toadant", flag.ContinueOnError)
	flags.DurationVar(&opts.time, "time", opts.time, "time for one answer, from the arrival of its line")
	flags.IntVar(&opts.work, "work", opts.work, "search about `N` walks or positions an answer, whatever the clock says; the ant's tree holds 10 million")
	flags.Int64Var(&opts.seed, "seed", opts.seed, "`N` varies the ant's choice among picks that look alike")
	flags.StringVar((*string)(&opts.grid), "grid", string(opts.grid), "the ant league's `kind` of grid: own, shared, or auto to find out")
	flags.BoolVar(&opts.verbose, "v", opts.verbose, "explain each answer on stderr, or list every pick in a review")
	chooseJob := toolFlags(flags)
	flags.SetOutput(io.Discard)

	if err = flags.Parse(args); err == nil {
		chosen, err = chooseJob()
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		io.WriteString(help, manual+toolManual+"\nExit status: 0, 1 after bad input, 2 after a wrong flag.\n\nFlags:\n")
		flags.SetOutput(help)
		flags.PrintDefaults()
	case err != nil:
	case flags.NArg() > 0:
		err = fmt.Errorf("unexpected argument %s: the game comes on stdin", quote(flags.Arg(0)))
	case opts.time <= 0:
		err = fmt.Errorf("-time %v: want more than 0", opts.time)
	case opts.work < 0:
		err = fmt.Errorf("-work %d: want 0 or more", opts.work)
	case opts.grid != autoGrid && opts.grid != ownGrid && opts.grid != sharedGrid:
		err = fmt.Errorf("-grid %s: want auto, own or shared", quote(string(opts.grid)))
	}
	return opts, chosen, err
}

// play hands the input to the game that its first line belongs to.
func play(c *console) error {
	c.prompt("a board like [tttt____ffff] or an ant header like 15 20 150")
	switch {
	case c.next() && looksLikeBoard(c.text):
		return eachBoard(c, answerBoard)
	case c.err != nil:
		return c.err
	case c.text == "":
		return fmt.Errorf(`line %d: "": the input is empty: want a board or an ant header`, c.number+1)
	case strings.ContainsAny(c.text[:1], "(+-0123456789"):
		return playAnt(c)
	}
	return c.fault("neither a board like [tttt____ffff] nor an ant header like 15 20 150")
}

// isTerminal is false of nil.
func isTerminal(file *os.File) bool {
	info, err := file.Stat()
	null, _ := os.Stat(os.DevNull) // a character device too
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !os.SameFile(info, null)
}

// Go 1.18 has neither of these built in.
func min[T ~int | ~int32 | ~int64 | ~float32](a, b T) T {
	if b < a {
		return b
	}
	return a
}

func max[T ~int | ~int32 | ~int64 | ~float32](a, b T) T {
	if b > a {
		return b
	}
	return a
}

// ---- The console

const (
	maxLine  = 64 << 10 // bytes
	maxQuote = 80       // characters of input shown in a message
)

// A console is a game's whole view of the world.
type console struct {
	options
	in       io.Reader
	scanner  *bufio.Scanner // of its lines
	out, log io.Writer
	now      clock
	pace     pace
	typed    bool // the input comes from a terminal

	commented bool      // a # starts a comment
	comments  []string  // so far, less their #
	text      string    // the latest line that was not blank, trimmed
	number    int       // of that line, from 1
	arrived   time.Time // when it was read
	lines     int       // read so far, blank ones included
	err       error     // why the input ended, if not by running out
}

// A clock tells the time. Tests bring their own.
type clock func() time.Time

func newConsole(opts options, now clock, stdin io.Reader, stdout, stderr io.Writer) *console {
	file, _ := stdin.(*os.File)
	return &console{options: opts, now: now, typed: isTerminal(file), in: stdin, scanner: scanLines(stdin), out: stdout, log: stderr}
}

// next moves to the next line that is not blank, and reports whether there is one.
func (c *console) next() bool {
	for c.err == nil && c.scanner.Scan() {
		c.lines++
		text := visible(c.scanner.Text())
		if before, comment, found := strings.Cut(text, "#"); found && c.commented {
			text, c.comments = strings.TrimSpace(before), append(c.comments, strings.TrimSpace(comment))
		}
		if text != "" {
			c.text, c.number, c.arrived = text, c.lines, c.now()
			return true
		}
	}
	if err := c.scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
		c.err = fmt.Errorf("line %d: the line is over the limit of 64 KB", c.lines+1)
	} else if err != nil {
		c.err = err
	}
	return false
}

// visible is text less its byte order mark and the space around it. A zero-width space, as web pages have, is a space.
func visible(text string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\u200B", " "))
}

// scanLines ends a line at an LF, a CR or both, and never waits for what may follow a CR.
func scanLines(in io.Reader) *bufio.Scanner {
	lines, pending := bufio.NewScanner(in), ""
	lines.Buffer(nil, maxLine+len("\r\n"))
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		rest := bytes.TrimPrefix(data, []byte(pending))
		if end := bytes.IndexAny(rest, "\r\n"); end >= 0 {
			pending = map[byte]string{'\r': "\n"}[rest[end]]
			return len(data) - len(rest) + end + 1, rest[:end], nil
		} else if atEOF && len(rest) > 0 {
			return len(data), rest, nil
		}
		return 0, nil, nil
	})
	return lines
}

// prompt tells someone at a terminal why nothing happens.
func (c *console) prompt(wanted string) {
	if c.typed {
		fmt.Fprintf(c.log, "toadant: waiting for %s (see -h)\n", wanted)
	}
}

// answer writes one line to stdout. A failure ends the input.
func (c *console) answer(text string) {
	_, c.err = fmt.Fprintln(c.out, text)
}

// fault is an error that points at the current line. A wrong encoding is the deeper cause of any.
func (c *console) fault(cause string) error {
	if !utf8.ValidString(c.text) {
		cause = "the input must be UTF-8 (PowerShell's > may write UTF-16)"
	}
	return fmt.Errorf("line %d: %s: %s", c.number, quote(c.text), cause)
}

// warn reports something about the current line that play goes on after.
func (c *console) warn(cause string) {
	fmt.Fprintln(c.log, "toadant:", c.fault(cause))
}

// mistake is a fault that ends the run. At a terminal it is only reported, and the line may be typed again.
func (c *console) mistake(cause string) error {
	if !c.typed {
		return c.fault(cause)
	}
	c.warn(cause + "; try again")
	return nil
}

// explain writes to stderr under -v.
func (c *console) explain(text string) {
	if c.verbose {
		fmt.Fprintln(c.log, text)
	}
}

// quote is text in quotes, cut to maxQuote characters with its escapes counted.
func quote(text string) string {
	quoted := fmt.Sprintf("%.*q", maxQuote, text)
	for keep := maxQuote; utf8.RuneCountInString(quoted) > maxQuote; keep-- {
		quoted = fmt.Sprintf("%.*q...", keep, text)
	}
	return quoted
}

// printable is for the errors of package flag, which do not quote a wrong name.
func printable(err error) string {
	return strings.Join(strings.FieldsFunc(err.Error(), unicode.IsControl), "?")
}

// integers reads a line of one or more, such as 12 11, (12,11) or 25/3/100.
// One too large for an int becomes the largest.
func integers(text string) (numbers []int, ok bool) {
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;/()", r) }
	for _, word := range strings.FieldsFunc(text, separates) {
		n, err := strconv.Atoi(word)
		if errors.Is(err, strconv.ErrSyntax) {
			return nil, false
		}
		numbers = append(numbers, n)
	}
	return numbers, len(numbers) > 0
}

// ---- The budget

const (
	pollEvery = 128 // units of work between looks at the clock

	// One part in so many of -time is kept back: at first, and once the machine has been calm for calmTurns.
	firstReserve, calmReserve = 5, 20
	calmTurns                 = 8

	slack = 50 * time.Millisecond // by which -time is taken to lie under the contest's limit
)

// A pace is what the machine has shown of itself in this game.
type pace struct {
	turns int
	stall time.Duration // the longest between two looks at the clock
}

// nextTurn is how long to search, so that a stall a quarter longer than any so far would leave
// the answer in time. It is a quarter of the whole at least.
func (p *pace) nextTurn(whole time.Duration) time.Duration {
	doubt := (whole/firstReserve - whole/calmReserve) / calmTurns * time.Duration(max(0, calmTurns-p.turns))
	p.turns++
	return max(whole/4, whole-whole/calmReserve-max(doubt, p.stall+p.stall/4-slack))
}

// A budget tells a search when to stop. The zero budget never does.
type budget struct {
	now      clock // nil for no deadline
	deadline time.Time
	limit    int     // of work; 0 for none
	whole    *budget // that this is a portion of, if any
	pace     *pace   // to tell of stalls, if any
	polled   time.Time
	spent    int
	nextPoll int
	out      bool
}

// answerBudget is what may be spent on the answer to the current line.
func (c *console) answerBudget() *budget {
	if c.work > 0 {
		return &budget{limit: c.work}
	}
	return &budget{now: c.now, deadline: c.arrived.Add(c.pace.nextTurn(c.time)), pace: &c.pace, polled: c.now()}
}

// searchBudget is for a search that starts now, and that no contest waits for.
func (c *console) searchBudget() *budget {
	if c.work > 0 {
		return &budget{limit: c.work}
	}
	return &budget{now: c.now, deadline: c.now().Add(c.time)}
}

// portion is one nth of what is left of b. What it spends, b spends too.
func (b *budget) portion(n int) *budget {
	if b.now == nil {
		return &budget{limit: max(1, (b.limit-b.spent)/n), whole: b}
	}
	now := b.now()
	return &budget{now: b.now, deadline: now.Add(b.deadline.Sub(now) / time.Duration(n)), whole: b}
}

func (b *budget) spend(work int) {
	for ; b != nil; b = b.whole {
		if b.spent += work; b.spent >= b.nextPoll {
			b.poll()
		}
	}
}

func (b *budget) poll() {
	b.nextPoll = b.spent + pollEvery
	if b.out = b.limit > 0 && b.spent >= b.limit; b.now != nil {
		now := b.now()
		if b.pace != nil {
			b.pace.stall = max(b.pace.stall, now.Sub(b.polled))
		}
		b.polled, b.out = now, !now.Before(b.deadline)
	}
}

// ---- Tool: the flags that the one-file bot lacks

func defaults() options {
	return options{time: 250 * time.Millisecond, seed: 1, grid: autoGrid}
}

const pasted = false // this is the whole program, and not the one-file bot

const toolManual = `
To review a board, an ant game's record or a replay from the site, in FILE or on stdin,
or to sum up the games in several files or a folder:
  $ printf '%s\n' '25 1 40' '12 12' '11 12' | toadant -review
  $ toadant -review replay.json
  $ toadant -review -work 20000 games

To paste into a contest's form:
  $ toadant -emit go > bot.txt       for CodinGame; play flags are baked in
  $ toadant -emit mill > rules.txt   for Marches & Gnats
`

// toolFlags adds them, and returns what will tell the job once they are parsed.
func toolFlags(flags *flag.FlagSet) func() (job, error) {
	form := flags.String("emit", "", "write a submission in this `form`, go or mill, instead of playing")
	reviews := flags.Bool("review", false, "report on a board, a record or a replay, instead of playing")
	version := flags.Bool("version", false, "say which build this is, instead of playing")
	var asked question
	flags.Func("from", "review: search from this `pick` on: 2:28 for round 2 pick 28, or one number over both rounds", func(text string) (err error) {
		asked.from, err = parseTurn(text)
		return err
	})
	flags.Func("only", "review: search this `pick` alone", func(text string) (err error) {
		asked.only, err = parseTurn(text)
		return err
	})
	flags.Func("header", "review: the `D/P/S` of a replay, in place of the likeliest that fits", func(text string) (err error) {
		asked.header, err = parseHeader(text)
		return err
	})
	return func() (job, error) {
		var files []string
		for *reviews && flags.NArg() > 0 { // flags may follow a file
			files = append(files, flags.Arg(0))
			if err := flags.Parse(flags.Args()[1:]); err != nil {
				return nil, err
			}
		}
		several := len(files) > 1 || len(files) == 1 && isFolder(files[0])
		switch {
		case *reviews && *form != "":
			return nil, errors.New("-review and -emit are two jobs: give one")
		case *version:
			return sayVersion, nil
		case asked.only != turn{} && (asked.from != turn{} || several):
			return nil, errors.New("-only is for one pick of one game, without -from")
		case several:
			return func(c *console) error { return asked.reviewAll(c, files) }, nil
		case *reviews:
			asked.file = strings.Join(files, "")
			return asked.review, nil
		case asked != question{}:
			return nil, errors.New("-header, -from and -only need -review")
		case *form == "":
			return play, nil
		case *form == "go" || *form == "mill":
			return func(c *console) error { return export(*form, c.options, c.out, c.log) }, nil
		}
		return nil, fmt.Errorf("-emit %s: want go or mill", quote(*form))
	}
}

// parseTurn reads 58, or 2:28, or round 2 pick 28 as the report has it.
func parseTurn(text string) (turn, error) {
	numbers, _ := integers(strings.NewReplacer("round", " ", "pick", " ", ":", " ", ".", " ").Replace(strings.ToLower(text)))
	if len(numbers) == 1 && numbers[0] > 0 {
		return turn{0, numbers[0]}, nil
	} else if len(numbers) == 2 && (numbers[0] == 1 || numbers[0] == 2) && numbers[1] > 0 {
		return turn{numbers[0], numbers[1]}, nil
	}
	return turn{}, errors.New("want 1 or more, or a round and its pick, like 2:28")
}

func sayVersion(c *console) error {
	info, _ := debug.ReadBuildInfo() // which every build of a module has
	c.answer("toadant\n" + strings.TrimSpace(info.String()))
	return c.err
}

// ---- Tool: the review's inputs

const maxReviewed = 16 << 20 // bytes; the site's replays have a few million

// A question is what -review is asked. What is not given is zero.
type question struct {
	file       string
	header     header
	from, only turn
}

// errBoard is what read makes of a toads board, at which it leaves the console.
var errBoard = errors.New("this is a toads board, and no ant game: review it by itself")

// review reports on one input.
func (asked question) review(c *console) error {
	game, err := asked.read(c)
	if errors.Is(err, errBoard) {
		return eachBoard(c, reviewBoard)
	} else if err != nil {
		return err
	}
	progress := io.Discard
	if file, _ := c.log.(*os.File); isTerminal(file) {
		progress = file
	}
	r, err := newReport(c, game, asked, progress)
	if err == nil {
		_, err = io.WriteString(c.out, r.write())
	}
	return err
}

// read hands the input to the reader of its kind. A terminal's comes line by line, so that a mistake can be put right.
func (asked question) read(c *console) (reading, error) {
	if c.commented, c.typed = true, c.typed && asked.file == ""; !c.typed {
		data, err := asked.contents(c.in)
		if err != nil {
			return reading{}, err
		}
		switch text := visible(string(data)); {
		case strings.HasPrefix(text, "<"):
			return reading{}, fmt.Errorf("%s: this is a web page, perhaps of an error, and no replay", quote(text))
		case strings.HasPrefix(text, "\x1f\x8b") || strings.HasPrefix(text, "PK\x03\x04"):
			return reading{}, errors.New("the input is compressed, by gzip or zip: unpack it first")
		case regexp.MustCompile(`^\[\s*\{`).MatchString(text):
			return reading{}, errors.New("the input is a JSON list: give each replay in it a file of its own, without the [ and ]")
		case strings.HasPrefix(text, "{"):
			return readReplay(text, asked.header, c.grid)
		}
		c.scanner = scanLines(bytes.NewReader(data))
	}
	c.prompt("a board, or a record (a header like 25 20 150, then a pick a line) and the input's end")
	if !c.next() && c.err == nil {
		return reading{}, fmt.Errorf(`line %d: "": the input is empty: want a board, a record or a replay`, c.number+1)
	}
	switch _, cause := parseSquares(c.text); {
	case c.err != nil:
		return reading{}, c.err
	case cause == "" || c.text[0] == '[':
		return reading{}, errBoard
	case strings.IndexFunc(c.text, unicode.IsLetter) >= 0:
		return reading{}, c.fault("neither a board, a replay nor a record, whose header is three integers; it may be the site's error")
	}
	return readRecord(c, asked.header)
}

// contents is the file's, or with none stdin's.
func (asked question) contents(in io.Reader) ([]byte, error) {
	if asked.file != "" {
		file, err := os.Open(asked.file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", quote(asked.file), errors.Unwrap(err))
		}
		defer file.Close()
		in = file
	}
	data, err := io.ReadAll(io.LimitReader(in, maxReviewed+1))
	if err != nil {
		return nil, errors.New(printable(err))
	} else if len(data) > maxReviewed {
		return nil, errors.New("the input is over the limit of 16 MB")
	}
	return data, nil
}

// reviewAll gives a line to each game in these files and folders, and then sums up each player's.
func (asked question) reviewAll(c *console, paths []string) (failure error) {
	files, err := filesIn(paths)
	if err != nil {
		return err
	}
	type outcome struct {
		summary
		err error
	}
	players, lineEnd := standings{}, "\n"
	if file, _ := c.log.(*os.File); isTerminal(file) {
		lineEnd = "\r"
	}
	inOrder(len(files), runtime.GOMAXPROCS(0), func(i int) outcome {
		one, own := asked, newConsole(c.options, c.now, nil, io.Discard, io.Discard)
		one.file = files[i]
		game, err := one.read(own)
		if err != nil {
			return outcome{err: err}
		}
		r, err := newReport(own, game, one, io.Discard)
		if err != nil {
			return outcome{err: err}
		}
		return outcome{summary: r.summary()}
	}, func(i int, o outcome) (more bool) {
		if o.err != nil {
			o.line, failure = fmt.Sprint("not reviewed: ", o.err), errors.New("some files are not reviewed: see their lines")
		} else {
			players.add(o.summary)
		}
		c.answer(fmt.Sprintf("%q: %s", files[i], o.line))
		fmt.Fprintf(c.log, "toadant: %d of %d files%s", i+1, len(files), lineEnd)
		return c.err == nil
	})
	if c.answer(players.String()); c.err != nil {
		return c.err
	}
	return failure
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// filesIn puts in each folder's place what it holds, but for what is hidden.
func filesIn(paths []string) (files []string, _ error) {
	for _, path := range paths {
		entries, err := os.ReadDir(path)
		if err != nil { // reading it will tell if it is no file either
			files = append(files, path)
		}
		for _, entry := range entries {
			if !strings.HasPrefix(entry.Name(), ".") {
				files = append(files, filepath.Join(path, entry.Name()))
			}
		}
	}
	if files == nil {
		return nil, fmt.Errorf("%s: the folder is empty", quote(paths[0]))
	}
	return files, nil
}

// inOrder does n jobs, so many at once, and hands their results to use in order until it wants no more.
func inOrder[T any](n, atOnce int, job func(i int) T, use func(i int, result T) (more bool)) {
	mu, running := new(sync.Mutex), new(sync.WaitGroup)
	waiting, started, used, more := map[int]T{}, 0, 0, true
	for worker := 0; worker < max(1, atOnce); worker++ {
		running.Add(1)
		go func() {
			defer running.Done()
			mu.Lock()
			defer mu.Unlock()
			for more && started < n {
				i := started
				started++
				mu.Unlock()
				result := job(i)
				mu.Lock()
				waiting[i] = result
				for next, ok := waiting[used]; ok && more; next, ok = waiting[used] {
					delete(waiting, used)
					more = use(used, next)
					used++
				}
			}
		}()
	}
	running.Wait()
}

// inParallel does n jobs, so many at once, and returns when all are done. A worker does one job at a time.
func inParallel(n, workers int, job func(worker, i int)) {
	var taken int64
	next := func() int { return int(atomic.AddInt64(&taken, 1)) - 1 }
	var running sync.WaitGroup
	for worker := 0; worker < max(1, workers); worker++ {
		running.Add(1)
		go func(worker int) {
			defer running.Done()
			for i := next(); i < n; i = next() {
				job(worker, i)
			}
		}(worker)
	}
	running.Wait()
}

// command asks about one pick of the same input, read in the same way.
func (asked question) command(opts options, t turn) string {
	command := fmt.Sprintf("toadant -review -only %d:%d", t.round, t.number)
	if asked.header != (header{}) {
		command += fmt.Sprint(" -header ", asked.header)
	}
	if opts.grid != autoGrid {
		command += fmt.Sprint(" -grid ", opts.grid)
	}
	if opts.seed != defaults().seed {
		command += fmt.Sprint(" -seed ", opts.seed)
	}
	if opts.work > 0 {
		command += fmt.Sprint(" -work ", opts.work)
	} else {
		command += fmt.Sprint(" -time ", opts.time)
	}
	if asked.file == "" || strings.IndexFunc(asked.file, unicode.IsControl) >= 0 {
		return command + " # with the same input"
	} else if asked.file[0] == '-' {
		return command + " " + shellQuote("./"+asked.file)
	}
	return command + " " + shellQuote(asked.file)
}

// longer has ten times the search, as far as the tree has room for it.
func (opts options) longer() options {
	opts.time, opts.work = 10*opts.time, max(opts.work, 10*min(opts.work, mostWork/10))
	return opts
}

func shellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// ---- Tool: the one-file export
//
// The one-file bot is the three sources less their parts headed "Tool", like this one.

const (
	heading     = "\n// ---- "
	maxGoChars  = 100_000                // CodinGame's limit
	maxSafeTime = 280 * time.Millisecond // it allows 300 ms, and players report stalls of 20
)

//go:embed main.go toads.go ant.go
var sources embed.FS

func source(name string) string {
	text, _ := sources.ReadFile(name) // the build has checked the names
	return string(text)
}

// oneFileOpening takes the imports and the settings, which can be changed in the site's editor.
const oneFileOpening = `// Made by toadant -emit go, from sources that explain it. It plays Langton's Ant in every
// league, and Toads and Frogs. The settings follow the imports, and ---- heads each part.
//
// The input never says whether the players share a grid, so it plays to win on both kinds. It beats simple
// bots on both. It can lose a shared grid of dimension 15 to a strong search, and a larger own grid to a
// strong planner. Setting the grid below mends that, but loses games once the league has the other kind.

package main

import (
%s)

// defaults has the settings. Change them here.
func defaults() options {
 const milliseconds = %v // for one answer at most: 50 under the league's limit
 return options{
  grid: %q, // "auto", or "own" or "shared" if the statement says "own grid" or "same grid"
  verbose: %t, // with true, stderr has the reason for each pick
  work: %d, // walks for one answer, in place of the time; leave it at 0 on the site
  seed: %d,
  time: milliseconds * 1e6,
 }
}

const toolManual, pasted = "", true

func toolFlags(*flag.FlagSet) func() (job, error) { return func() (job, error) { return play, nil } }
`

// A submission is the text for a contest's form, and its measures.
type submission struct {
	text     []byte
	measures []measure
	note     string
	risks    []string // ways in which it can lose games by itself
}

type measure struct {
	unit        string
	size, limit int
}

func export(form string, opts options, stdout, stderr io.Writer) error {
	if form == "mill" {
		return millSubmission().write(stdout, stderr)
	}
	return goSubmission(opts).write(stdout, stderr)
}

// write writes nothing that is over a limit.
func (s submission) write(stdout, stderr io.Writer) error {
	var sizes []string
	for _, m := range s.measures {
		if m.size > m.limit {
			return fmt.Errorf("nothing written: %d %s is over the site's limit of %d", m.size, m.unit, m.limit)
		}
		sizes = append(sizes, fmt.Sprintf("%d of %d %s", m.size, m.limit, m.unit))
	}
	if _, err := stdout.Write(s.text); err != nil {
		return err
	}
	fmt.Fprintf(stderr, "toadant: %s; %s\n", strings.Join(sizes, ", "), s.note)
	if len(s.risks) > 0 {
		fmt.Fprintln(stderr, "toadant: warning:", strings.Join(s.risks, "; "))
	}
	return nil
}

// goSubmission joins the program's own sources into one file with opts as its defaults.
func goSubmission(opts options) submission {
	var code, imported, imports string
	for _, name := range []string{"main.go", "toads.go", "ant.go"} {
		opening, rest, _ := strings.Cut(source(name), "\n)\n")
		parts := strings.Split(rest, heading)
		code, imported = code+compact(parts[0]), imported+opening
		for _, part := range parts[1:] {
			if title, body, _ := strings.Cut(part, "\n"); !strings.HasPrefix(title, "Tool:") {
				code += "\n" + heading + title + compact(body)
			}
		}
	}
	for _, found := range regexp.MustCompile(`\t("(?:\w+/)?(\w+)")`).FindAllStringSubmatch(imported, -1) {
		if !strings.Contains(imports, found[1]) && regexp.MustCompile(`[^.\w]`+found[2]+`\.[A-Z]`).MatchString(code) {
			imports += " " + found[1] + "\n"
		}
	}
	text := fmt.Sprintf(oneFileOpening, imports, float64(opts.time)/1e6, opts.grid, opts.verbose, opts.work, opts.seed) + code + "\n"
	note := fmt.Sprintf("baked in: -grid %s -time %v -work %d -seed %d -v=%t", opts.grid, opts.time, opts.work, opts.seed, opts.verbose)
	return submission{[]byte(text), []measure{{"characters", len(text), maxGoChars}}, note, risksOf(opts)}
}

// compact is code in plain ASCII, without its comments, its blank lines, the line ends just inside
// braces and the spaces that it can do without. It has no indents, as a copy from a terminal can turn a tab into eight.
func compact(code string) string {
	var tokens scanner.Scanner
	var text strings.Builder
	file := token.NewFileSet().AddFile("", -1, len(code))
	tokens.Init(file, []byte(code), nil, 0)
	isWord := func(t token.Token) bool { return !t.IsOperator() }
	isSign := func(t token.Token) bool { return t.IsOperator() && !strings.ContainsAny(t.String(), "()[]{},;") }
	for line, last := 0, token.COMMA; ; {
		at, next, written := tokens.Scan()
		switch place := file.Position(at); {
		case next == token.EOF:
			return text.String()
		case written == "\n": // a semicolon that the line's end stands for
			continue
		case next == token.RBRACE || last == token.LBRACE:
			line = place.Line
		case place.Line > line:
			line = place.Line
			text.WriteByte('\n')
		case code[place.Offset-1] == ' ' && (isWord(last) && isWord(next) || isSign(last) && isSign(next)):
			text.WriteByte(' ')
		}
		if last = next; written == "" {
			written = next.String()
		} else if plain, err := strconv.Unquote(written); err == nil && written[0] == '"' {
			written = strconv.QuoteToASCII(plain)
		}
		text.WriteString(written)
	}
}

func risksOf(opts options) (risks []string) {
	if opts.work > 0 {
		risks = append(risks, "-work ignores the clock, so answers may be late")
	} else if opts.time > maxSafeTime {
		risks = append(risks, fmt.Sprintf("-time %v leaves no room for a stall under the site's 300ms", opts.time))
	}
	return risks
}
