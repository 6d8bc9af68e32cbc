// Toadant plays two programming contests, Toads and Frogs and Langton's Ant,
// and tells them apart by the first line of its input. The constant below is
// its manual.
//
//   - main.go has the command line, the console and the budget that both games
//     are handed, and the export of the bot as one Go file.
//   - toads.go has minimax, the setting of traps in lost positions, the review
//     of a board, and the export of the policy as Logic Mill rules.
//   - ant.go has the planner for own grids, the search for a shared one, the
//     players that hedge between them, and the review of games.
//   - ant_test.go has, after its tests, the arena, the referee and the trainer.
package main

import (
	"bufio"
	"bytes"
	"embed"
	"errors"
	"flag"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"io"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// ---- Tool: the manual

const manual = `toadant plays Toads and Frogs or Langton's Ant, whichever arrives on stdin.

Toads and Frogs: each line is a board, answered by the board after our move.
  $ echo '[tttt____ffff]' | toadant
  [ttt_t___ffff]

Langton's Ant: dimension, picks and steps, then a line a turn with the
opponent's "row col", answered by ours. "-1 -1" has us open a round, and
"-2 -2" ends a round that we opened.
  $ printf '%s\n' 15 20 150 '-1 -1' '7 8' | toadant

To review a board, an ant game's record or a replay from the site, in FILE or on stdin,
or to sum up the games in several files or a folder:
  $ printf '%s\n' '25 1 40' '12 12' '11 12' | toadant -review
  $ toadant -review replay.json
  $ toadant -review -work 20000 games

To paste into a contest's form:
  $ toadant -emit go > bot.txt       for CodinGame; play flags are baked in
  $ toadant -emit mill > rules.txt   for Marches & Gnats

Exit status: 0, 1 after bad input, 2 after a wrong flag.

`

// ---- The command line

func main() {
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// options are the flags that say how to play.
type options struct {
	time    time.Duration
	work    int // replaces the clock, unless it is 0
	seed    int64
	grid    gridKind
	verbose bool
}

// A job is what a run does: play, unless a flag asks for a tool.
type job func(*console) error

// errReported fails a run whose faults are on stderr already.
var errReported = errors.New("bad input")

// run is the whole program. It returns the exit status.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	opts, job, err := parseFlags(args, stderr)
	if errors.Is(err, flag.ErrHelp) {
		return 0
	}
	if err != nil {
		fmt.Fprintf(stderr, "toadant: %s (see -h)\n", printable(err))
		return 2
	}
	if opts.work > mostWork {
		fmt.Fprintf(stderr, "toadant: -work %d: on a shared grid the tree is full after about %d walks\n",
			opts.work, mostWork)
	}
	err = job(newConsole(opts, time.Now, stdin, stdout, stderr))
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(stderr, "toadant:", printable(err))
	}
	return 1
}

func parseFlags(args []string, help io.Writer) (options, job, error) {
	opts := defaults()
	flags := flag.NewFlagSet("toadant", flag.ContinueOnError)
	flags.DurationVar(&opts.time, "time", opts.time, "time for one answer, from the arrival of its line")
	flags.IntVar(&opts.work, "work", opts.work, "search about `N` walks or positions an answer, in place of the time")
	flags.Int64Var(&opts.seed, "seed", opts.seed, "`N` varies the ant's choice among picks that look alike")
	flags.StringVar((*string)(&opts.grid), "grid", string(opts.grid), "the ant's `kind` of grid: own, shared or auto")
	flags.BoolVar(&opts.verbose, "v", opts.verbose, "explain each answer on stderr, or list every pick in a review")
	chooseJob := toolFlags(flags)
	flags.SetOutput(io.Discard)

	var chosen job
	err := flags.Parse(args)
	if err == nil {
		chosen, err = chooseJob()
	}
	if errors.Is(err, flag.ErrHelp) {
		io.WriteString(help, manual+"Flags:\n")
		flags.SetOutput(help)
		flags.PrintDefaults()
	}
	if err != nil {
		return opts, nil, err
	}
	if flags.NArg() > 0 {
		return opts, nil, fmt.Errorf("unexpected argument %s: the game comes on stdin", quote(flags.Arg(0)))
	}
	return opts, chosen, opts.check()
}

func (opts options) check() error {
	switch {
	case opts.time <= 0:
		return fmt.Errorf("-time %v: want more than 0", opts.time)
	case opts.work < 0:
		return fmt.Errorf("-work %d: want 0 or more", opts.work)
	case opts.grid != autoGrid && opts.grid != ownGrid && opts.grid != sharedGrid:
		return fmt.Errorf("-grid %s: want auto, own or shared", quote(string(opts.grid)))
	}
	return nil
}

// play hands the input to the game that its first line belongs to.
func play(c *console) error {
	if err := firstLine(c, "a board or an ant header"); err != nil {
		return err
	}
	switch {
	case looksLikeBoard(c.text):
		return eachBoard(c, answerBoard)
	case looksLikeHeader(c.text):
		return playAnt(c)
	}
	return c.fault(neitherGame)
}

const neitherGame = "neither a board like [tttt____ffff] nor an ant header like 15 20 150"

// firstLine moves to it. At a terminal it passes over mistyped ones, so that they do not settle the game.
func firstLine(c *console, wanted string) error {
	if !c.next() {
		return c.ending(fmt.Errorf(`line 1: "": the input is empty: want %s`, wanted))
	}
	for c.typed && whyNoGame(c.text) != "" {
		if err := c.retry(whyNoGame(c.text)); err != nil {
			return err
		}
	}
	return nil
}

// whyNoGame is empty for a line that can begin one.
func whyNoGame(text string) (cause string) {
	switch {
	case looksLikeBoard(text):
		_, cause = parseSquares(text)
	case looksLikeHeader(text):
		_, cause = extendHeader(nil, text)
	default:
		cause = neitherGame
	}
	return cause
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
	clock    clock
	typed    bool              // the input comes from a terminal
	comment  func(text string) // takes what follows a # on any line; if it is nil, a # starts no comment

	text    string    // the latest line that was not blank, trimmed
	number  int       // of that line, from 1
	arrived time.Time // when it was read
	lines   int       // read so far, blank ones included
	err     error     // why the input ended, if not by running out
}

func newConsole(opts options, now func() time.Time, stdin io.Reader, stdout, stderr io.Writer) *console {
	return &console{
		options: opts,
		in:      stdin,
		scanner: scanLines(stdin),
		out:     stdout,
		log:     stderr,
		clock:   clock{now: now},
	}
}

// next moves to the next line that is not blank, and reports whether there is one.
func (c *console) next() bool {
	for c.scanner.Scan() {
		c.lines++
		text := visible(c.scanner.Text())
		if before, comment, found := strings.Cut(text, "#"); found && c.comment != nil {
			text = strings.TrimSpace(before)
			c.comment(comment)
		}
		if text != "" {
			c.text = text
			c.number = c.lines
			c.arrived = c.clock.now()
			return true
		}
	}
	c.err = c.scanner.Err()
	if errors.Is(c.err, bufio.ErrTooLong) {
		c.err = fmt.Errorf("line %d: the line is over the limit of 64 KB", c.lines+1)
	}
	return false
}

// visible is text less its byte order mark and the space around it. A zero-width space, as web pages have, is a space.
func visible(text string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\u200B", " "))
}

// scanLines ends a line at an LF, a CR or both, and never waits for what may follow a CR.
func scanLines(in io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLine+len("\r\n"))
	afterCR := false
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		rest := data
		if afterCR {
			rest = bytes.TrimPrefix(data, []byte("\n"))
		}
		if end := bytes.IndexAny(rest, "\r\n"); end >= 0 {
			afterCR = rest[end] == '\r'
			return len(data) - len(rest) + end + 1, rest[:end], nil
		}
		if atEOF && len(rest) > 0 {
			return len(data), rest, nil
		}
		return 0, nil, nil
	})
	return lines
}

// answer writes one line to stdout.
func (c *console) answer(text string) error {
	_, err := fmt.Fprintln(c.out, text)
	return err
}

// explain writes to stderr under -v.
func (c *console) explain(text string) {
	if c.verbose {
		fmt.Fprintln(c.log, text)
	}
}

// fault is an error that points at the current line. A wrong encoding is the deeper cause of any.
func (c *console) fault(cause string) error {
	if !utf8.ValidString(c.text) {
		cause = "the input must be UTF-8 (PowerShell's > may write UTF-16)"
	}
	return fmt.Errorf("line %d: %s: %s", c.number, quote(c.text), cause)
}

// ending is the error at the input's end: a failure to read it, or else the given one.
func (c *console) ending(ranOut error) error {
	if c.err != nil {
		return c.err
	}
	return ranOut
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

// retry is mistake for a line that the run cannot do without. It moves on to the line that is typed in its place.
func (c *console) retry(cause string) error {
	if err := c.mistake(cause); err != nil {
		return err
	}
	if !c.next() {
		return c.ending(errReported)
	}
	return nil
}

// quote is text in quotes, cut to maxQuote characters with its escapes counted.
func quote(text string) string {
	quoted := fmt.Sprintf("%.*q", maxQuote, text)
	for keep := maxQuote; utf8.RuneCountInString(quoted) > maxQuote; keep-- {
		quoted = fmt.Sprintf("%.*q...", keep, text)
	}
	return quoted
}

// printable is an error's text with a ? for whatever a terminal might not show as it is.
// The standard library's errors do not quote the names of flags or files.
func printable(err error) string {
	return strings.Map(func(r rune) rune {
		if !isPrintable(r) {
			return '?'
		}
		return r
	}, err.Error())
}

func isPrintable(r rune) bool { return unicode.IsPrint(r) && r != utf8.RuneError }

// counted is a number with its noun: 1 game, or 2 games.
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// words splits a line such as 12 11, (12,11) or 25/3/100.
func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;/()", r) })
}

// integers returns a line's words as integers, or nil if any is not one. One too large for an int becomes the largest.
func integers(text string) (numbers []int) {
	for _, word := range words(text) {
		n, err := strconv.Atoi(word)
		if errors.Is(err, strconv.ErrSyntax) {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// ---- The clock and the budget

const (
	stallRoom = 50 * time.Millisecond // that -time must leave under a contest's limit, as any machine may stall

	// One part in so many of -time is kept back against a stall. That is a fifth in the first turn, when
	// nothing is known of the machine, and falls to a twentieth over calmTurns. A long stall raises it again.
	firstReserve = 5
	calmReserve  = 20
	calmTurns    = 8

	pollEvery = 128 // units of work between looks at the clock
)

// A clock decides how long each answer may take, from what the machine has shown of itself in this game.
type clock struct {
	now    func() time.Time // tests bring their own
	turns  int
	looked time.Time     // last
	stall  time.Duration // the longest time between two looks within a turn
}

// startTurn returns how much of the whole time for an answer its search may take: so much that a stall
// a quarter longer than any so far would leave the answer in time. It is a quarter of the whole at least.
func (c *clock) startTurn(whole time.Duration) time.Duration {
	turnsInDoubt := time.Duration(max(0, calmTurns-c.turns))
	doubt := (whole/firstReserve - whole/calmReserve) / calmTurns * turnsInDoubt
	danger := c.stall + c.stall/4 - stallRoom
	c.turns++
	c.looked = c.now()
	return max(whole/4, whole-whole/calmReserve-max(doubt, danger))
}

// look tells the time, and takes note of a stall.
func (c *clock) look() time.Time {
	now := c.now()
	c.stall = max(c.stall, now.Sub(c.looked))
	c.looked = now
	return now
}

// A budget tells a search when to stop: at a deadline, or else after so much work. The zero budget never does.
type budget struct {
	clock    *clock // nil for no deadline
	deadline time.Time
	limit    int     // of work; 0 for none
	whole    *budget // that this is a portion of, if any

	spent    int
	nextPoll int
	out      bool
}

// answerBudget is what may be spent on the answer to the current line.
func (c *console) answerBudget() *budget {
	if c.work > 0 {
		return &budget{limit: c.work}
	}
	return &budget{clock: &c.clock, deadline: c.arrived.Add(c.clock.startTurn(c.time))}
}

// portion is one nth of what is left of b. What it spends, b spends too.
func (b *budget) portion(n int) *budget {
	if b.clock == nil {
		return &budget{limit: max(1, (b.limit-b.spent)/n), whole: b}
	}
	now := b.clock.look()
	return &budget{clock: b.clock, deadline: now.Add(b.deadline.Sub(now) / time.Duration(n)), whole: b}
}

func (b *budget) spend(work int) {
	for ; b != nil; b = b.whole {
		b.spent += work
		if b.spent >= b.nextPoll {
			b.poll()
		}
	}
}

func (b *budget) poll() {
	b.nextPoll = b.spent + pollEvery
	if b.clock == nil {
		b.out = b.limit > 0 && b.spent >= b.limit
		return
	}
	b.out = !b.clock.look().Before(b.deadline)
}

// ---- Tool: the flags that the one-file bot lacks

const (
	siteLimit = 300 * time.Millisecond // for an answer on CodinGame
	safeTime  = siteLimit - stallRoom

	pasted = false // this is the whole program, and not the one-file bot
)

func defaults() options { return options{time: safeTime, seed: 1, grid: autoGrid} }

// toolFlags adds them, and returns what will tell the job once they are parsed.
func toolFlags(flags *flag.FlagSet) func() (job, error) {
	form := flags.String("emit", "", "write a submission in this `form`, go or mill, instead of playing")
	reviews := flags.Bool("review", false, "report on a board, a record or a replay, instead of playing")
	version := flags.Bool("version", false, "say which build this is, instead of playing")
	var asked question
	flags.Var(&asked.from, "from", "review: search from this `pick` on: 2:28 for round 2 pick 28, or one number")
	flags.Var(&asked.only, "only", "review: search this `pick` alone")
	flags.Var(&asked.header, "header", "review: the `D/P/S` of a replay, in place of the likeliest that fits")
	return func() (job, error) {
		var paths []string
		for *reviews && flags.NArg() > 0 { // flags may follow a file
			paths = append(paths, flags.Arg(0))
			if err := flags.Parse(flags.Args()[1:]); err != nil {
				return nil, err
			}
		}
		switch {
		case *reviews && *form != "":
			return nil, errors.New("-review and -emit are two jobs: give one")
		case *version:
			return sayVersion, nil
		case *reviews:
			return reviewJob(paths, asked)
		case asked != question{}:
			return nil, errors.New("-header, -from and -only need -review")
		case *form == "go":
			return func(c *console) error { return goSubmission(c.options).write(c.out, c.log) }, nil
		case *form == "mill":
			return func(c *console) error { return millSubmission().write(c.out, c.log) }, nil
		case *form != "":
			return nil, fmt.Errorf("-emit %s: want go or mill", quote(*form))
		}
		return playLocally, nil
	}
}

// reviewJob reads stdin if there is no path.
func reviewJob(paths []string, asked question) (job, error) {
	several := len(paths) > 1 || len(paths) == 1 && isFolder(paths[0])
	switch {
	case asked.only != turn{} && (asked.from != turn{} || several):
		return nil, errors.New("-only is for one pick of one game, without -from")
	case several:
		return func(c *console) error { return asked.reviewAll(c, paths) }, nil
	case len(paths) == 1:
		asked.file = paths[0]
	}
	return func(c *console) error { return reviewOne(c, asked) }, nil
}

// reviewOne hands the input to the ant's review, and to the toads' if it turns out to be a board.
func reviewOne(c *console, asked question) error {
	if asked.file == "" {
		c.greet("a board, or a record (a header like 25 20 150, then a pick a line) and the input's end")
	}
	err := asked.review(c)
	if !errors.Is(err, errNoGame) {
		return err
	}
	if isMostlySquares(c.text) || strings.HasPrefix(c.text, "[") {
		return eachBoard(c, reviewBoard)
	}
	return err
}

func playLocally(c *console) error {
	c.greet("a board like [tttt____ffff] or an ant header like 15 20 150")
	return play(c)
}

// greet finds out whether someone types the input, and if so tells them why nothing happens.
func (c *console) greet(wanted string) {
	if file, ok := c.in.(*os.File); ok && isTerminal(file) {
		c.typed = true
		fmt.Fprintf(c.log, "toadant: waiting for %s (see -h)\n", wanted)
	}
}

// progress is stderr if that is a terminal, where a line can be written over.
func (c *console) progress() io.Writer {
	if file, ok := c.log.(*os.File); ok && isTerminal(file) {
		return file
	}
	return io.Discard
}

func isTerminal(file *os.File) bool {
	info, err := file.Stat()
	null, _ := os.Stat(os.DevNull) // a character device too
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !os.SameFile(info, null)
}

// searchBudget is for a search that starts now, and that no contest waits for. Several may run at once.
func (c *console) searchBudget() *budget {
	if c.work > 0 {
		return &budget{limit: c.work}
	}
	return &budget{clock: &clock{now: c.clock.now}, deadline: c.clock.now().Add(c.time)}
}

func sayVersion(c *console) error {
	info, _ := debug.ReadBuildInfo() // which every build of a module has
	return c.answer(versionOf(info))
}

func versionOf(build *debug.BuildInfo) string {
	revision, edited := "of an unknown revision", ""
	for _, s := range build.Settings {
		switch {
		case s.Key == "vcs.revision":
			revision = fmt.Sprintf("%.12s", s.Value)
		case s.Key == "vcs.modified" && s.Value == "true":
			edited = " with changes"
		}
	}
	return fmt.Sprintf("toadant %s%s, %s", revision, edited, build.GoVersion)
}

// ---- Tool: the one-file export
//
// The one-file bot is the three sources less their parts headed "Tool", like this one.

const (
	heading    = "\n// ---- "
	maxGoChars = 100_000 // CodinGame's limit
)

//go:embed main.go toads.go ant.go
var sources embed.FS

func source(name string) string {
	text, _ := sources.ReadFile(name) // the build has checked the names
	return string(text)
}

// oneFileOpening takes the imports and the settings, which can be changed in the site's editor.
// It ends with what stands in for the tools.
const oneFileOpening = `// Made by toadant -emit go. It plays Langton's Ant, and Toads and Frogs.
//
// 1. Submit it with the grid "auto", which climbs the leagues. It plays to win on both kinds of grid,
//    and can lose a large own one to a good planner, or a shared one of dimension 15 to a strong search.
// 2. Once a league's statement says "same grid", submit it again with the grid "shared" below.
//    That wins more tiles against a careless opening, and no later league is known to have own grids.

package main

import (
%s)

// defaults has the settings. Change them here.
func defaults() options {
 const milliseconds = %v // for one answer at most: %v under the league's limit
 return options{
  grid: %q, // "auto", "own" or "shared"
  verbose: %t, // with true, stderr has the reason for each pick
  work: %d, // walks for one answer, in place of the time; leave it at 0 on the site
  seed: %d,
  time: milliseconds * 1e6,
 }
}

const manual, pasted = "", true

func toolFlags(*flag.FlagSet) func() (job, error) { return func() (job, error) { return play, nil } }
func (*antGame) showEnding() {}
`

// A submission is the text for a contest's form, and its measures.
type submission struct {
	text     string
	measures []measure
	note     string
	risk     string // a way in which it can lose games by itself, if there is one
}

type measure struct {
	unit        string
	size, limit int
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
	if _, err := io.WriteString(stdout, s.text); err != nil {
		return err
	}
	fmt.Fprintf(stderr, "toadant: %s; %s\n", strings.Join(sizes, ", "), s.note)
	if s.risk != "" {
		fmt.Fprintln(stderr, "toadant: warning:", s.risk)
	}
	return nil
}

// goSubmission joins the program's own sources into one file with opts as its defaults.
func goSubmission(opts options) submission {
	imports, code := join(source("main.go"), source("toads.go"), source("ant.go"))
	milliseconds := float64(opts.time) / float64(time.Millisecond)
	text := fmt.Sprintf(oneFileOpening, imports,
		milliseconds, stallRoom, opts.grid, opts.verbose, opts.work, opts.seed) + code
	copied := len(text) + strings.Count(text, "\n") // a line's end may be pasted as CR LF
	return submission{
		text:     text,
		measures: []measure{{unit: "characters", size: copied, limit: maxGoChars}},
		note: fmt.Sprintf("baked in: -grid %s -time %v -work %d -seed %d -v=%t",
			opts.grid, opts.time, opts.work, opts.seed, opts.verbose),
		risk: riskOf(opts),
	}
}

func riskOf(opts options) string {
	switch {
	case opts.work > 0:
		return "-work ignores the clock, so answers may be late"
	case opts.time > safeTime:
		return fmt.Sprintf("-time %v leaves under %v of the site's %v for a stall", opts.time, stallRoom, siteLimit)
	}
	return ""
}

// join returns the code of a package's files, made short and less the tools, and the imports that it needs.
func join(texts ...string) (imports, code string) {
	positions := token.NewFileSet()
	files, meanings := resolve(positions, texts)
	var names []*ast.Ident
	for _, file := range files {
		latest := "" // heading
		for _, declaration := range file.Decls {
			title := headingAbove(declaration, file)
			general, isGeneral := declaration.(*ast.GenDecl)
			if isGeneral && general.Tok == token.IMPORT || strings.HasPrefix(title, heading+"Tool:") {
				continue
			}
			if title != latest {
				latest = title
				code += title[1:] + "\n"
			}
			if function, ok := declaration.(*ast.FuncDecl); ok {
				shorten(function, meanings)
			}
			names = append(names, namesIn(declaration)...)
			var text strings.Builder
			format.Node(&text, positions, declaration) // a builder takes any text
			code += compact(text.String())
		}
	}
	return importsFor(names, meanings), code
}

// resolve parses the files, and finds what their names refer to. Loading the imports
// would need Go on the machine, so a name whose meaning depends on one is left unresolved.
func resolve(positions *token.FileSet, texts []string) (files []*ast.File, meanings *types.Info) {
	for _, text := range texts {
		file, _ := parser.ParseFile(positions, "", text, parser.ParseComments) // the build has checked it
		files = append(files, file)
	}
	meanings = &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	checker := types.Config{Error: func(error) {}} // with a handler it goes on after an error
	checker.Check("main", positions, files, meanings)
	return files, meanings
}

func headingAbove(declaration ast.Decl, file *ast.File) (title string) {
	for _, group := range file.Comments {
		line := "\n" + group.List[0].Text
		if group.Pos() < declaration.Pos() && strings.HasPrefix(line, heading) {
			title = line
		}
	}
	return title
}

func namesIn(declaration ast.Decl) (names []*ast.Ident) {
	ast.Inspect(declaration, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok {
			names = append(names, name)
		}
		return true
	})
	return names
}

// importsFor has a line for each package among the names.
func importsFor(names []*ast.Ident, meanings *types.Info) (imports string) {
	for _, name := range names {
		used, ok := meanings.Uses[name].(*types.PkgName)
		if !ok {
			continue
		}
		line := strconv.Quote(used.Imported().Path()) + "\n"
		if used.Name() != used.Imported().Name() {
			line = used.Name() + " " + line
		}
		if !strings.Contains("\n"+imports, "\n"+line) {
			imports += line
		}
	}
	return imports
}

// shorten renames a function's own variables, parameters and constants, without which the entry would not fit.
// Those of one name get the same new one, so each still hides what it hid. A name stays if any of its
// mentions is unresolved, since that one may or may not be of the local.
func shorten(function *ast.FuncDecl, meanings *types.Info) {
	names := namesIn(function)
	taken, stays := map[string]bool{}, map[string]bool{}
	for _, name := range names {
		taken[name.Name] = true
		if len(name.Name) == 1 || meanings.ObjectOf(name) == nil {
			stays[name.Name] = true
		}
	}
	short := map[string]string{}
	for _, name := range names {
		if stays[name.Name] || !isLocal(meanings.ObjectOf(name)) {
			continue
		}
		if short[name.Name] == "" {
			short[name.Name] = takeName(taken)
		}
		name.Name = short[name.Name]
	}
}

func isLocal(object types.Object) bool {
	_, isVariable := object.(*types.Var)
	_, isConstant := object.(*types.Const)
	scope := object.Parent() // nil for a field
	return (isVariable || isConstant) && scope != nil && scope != types.Universe && scope != object.Pkg().Scope()
}

// takeName returns the shortest that is free.
func takeName(taken map[string]bool) string {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for n := 0; ; n++ {
		name := strings.Repeat(string(letters[n%len(letters)]), 1+n/len(letters))
		if !taken[name] {
			taken[name] = true
			return name
		}
	}
}

// compact is code with a line for each declaration, and without
// its comments or the spaces and commas that it can do without.
func compact(code string) string {
	tokens := scanGo(code)
	var text []byte
	last, depth := "\n", 0
	for {
		_, kind, written := tokens.Scan()
		switch kind {
		case token.EOF:
			return string(text)
		case token.LBRACE, token.LPAREN:
			depth++
		case token.RBRACE, token.RPAREN:
			depth--
			if last == ";" || last == "," {
				text = text[:len(text)-1]
			}
		}
		next := spelling(kind, written, depth)
		if last != "\n" && wouldJoin(last, next) {
			text = append(text, ' ')
		}
		text = append(text, next...)
		last = next
	}
}

func scanGo(code string) *scanner.Scanner {
	tokens := new(scanner.Scanner)
	tokens.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	return tokens
}

// wouldJoin is true if a is no longer read as a token when b follows it without a space.
func wouldJoin(a, b string) bool {
	_, kind, written := scanGo(a + b).Scan()
	return spelling(kind, written, 0) != a
}

// spelling is how compact writes a token, within so many braces and parentheses. A string is in plain ASCII.
func spelling(kind token.Token, written string, depth int) string {
	switch {
	case kind == token.SEMICOLON && written == "\n" && depth == 0:
		return "\n"
	case kind.IsOperator():
		return kind.String()
	case kind == token.STRING && len(written) > utf8.RuneCountInString(written):
		plain, _ := strconv.Unquote(written) // the build has checked it
		return strconv.QuoteToASCII(plain)
	}
	return written
}
