package main

import (
	"bufio"
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"sort"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"
)

// ---- Running the program, for both games' tests

type result struct {
	status         int
	stdout, stderr string
}

func runWith(input string, args ...string) result {
	var stdout, stderr strings.Builder
	status := run(args, strings.NewReader(input), &stdout, &stderr)
	return result{status: status, stdout: stdout.String(), stderr: stderr.String()}
}

func lines(texts ...string) string { return strings.Join(texts, "\n") + "\n" }

func (r result) answers() []string {
	answers := strings.Split(r.stdout, "\n")
	return answers[:len(answers)-1]
}

// want checks the exit status and the number of lines on each stream.
func (r result) want(t *testing.T, status, answers, messages int) {
	t.Helper()
	if r.status != status || len(r.answers()) != answers || strings.Count(r.stderr, "\n") != messages {
		t.Fatalf("got %+v, want status %d, %d answers and %d messages", r, status, answers, messages)
	}
}

func (r result) wantOnStderr(t *testing.T, text string) {
	t.Helper()
	if !strings.Contains(r.stderr, text) {
		t.Errorf("stderr is %q, want %q in it", r.stderr, text)
	}
}

func (r result) wantMatch(t *testing.T, status int, pattern string) {
	t.Helper()
	if r.status != status || !regexp.MustCompile(pattern).MatchString(r.stdout) {
		t.Errorf("got %+v, want status %d and %s on stdout", r, status, pattern)
	}
}

// wantPrintable checks that both streams are safe for a terminal.
func (r result) wantPrintable(t *testing.T) {
	t.Helper()
	text := strings.ReplaceAll(r.stdout+r.stderr, "\n", "")
	if !utf8.ValidString(text) || strings.IndexFunc(text, func(c rune) bool { return !unicode.IsPrint(c) }) >= 0 {
		t.Errorf("got %q", r.stdout+r.stderr)
	}
}

func savedVariants(clean string) map[string]string {
	return map[string]string{
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark":  "\uFEFF" + clean,
		"blank lines":      "\n \n" + strings.ReplaceAll(clean, "\n", "\n\t\n\n"),
		"spaces around":    " \t" + strings.ReplaceAll(clean, "\n", " \t\n  "),
		"no final newline": strings.TrimSuffix(clean, "\n"),
	}
}

// ---- Toads and Frogs, plainly

const start = "[" + contestStart + "]"

func plainMoves(board string) (moves []string) {
	for i := range board {
		if strings.HasPrefix(board[i:], "t_") {
			moves = append(moves, board[:i]+"_t"+board[i+2:])
		}
		if strings.HasPrefix(board[i:], "tf_") {
			moves = append(moves, board[:i]+"_ft"+board[i+3:])
		}
	}
	return moves
}

func plainMirror(board string) (mirrored string) {
	for _, symbol := range strings.NewReplacer("[", "]", "]", "[", "t", "f", "f", "t").Replace(board) {
		mirrored = string(symbol) + mirrored
	}
	return mirrored
}

// An oracle remembers which boards the mover wins.
type oracle map[string]bool

// wins looks at every move, so that the oracle comes to know every board that can arise.
func (o oracle) wins(board string) bool {
	if result, known := o[board]; known {
		return result
	}
	o[board] = false
	for _, move := range plainMoves(board) {
		if !o.wins(plainMirror(move)) {
			o[board] = true
		}
	}
	return o[board]
}

// boardsFrom lists the boards with a move that can arise.
func boardsFrom(board string) (boards []string, o oracle) {
	o = oracle{}
	o.wins(board)
	for board := range o {
		if plainMoves(board) != nil {
			boards = append(boards, board)
		}
	}
	sort.Strings(boards)
	return boards, o
}

func isMove(board, answer string) bool {
	return strings.Contains(lines(plainMoves(board)...), answer+"\n") && len(answer) == len(board)
}

func answersTo(t *testing.T, boards []string, args ...string) map[string]string {
	r := runWith(lines(boards...), args...)
	r.want(t, 0, len(boards), 0)
	answers := map[string]string{}
	for i, answer := range r.answers() {
		answers[boards[i]] = answer
	}
	return answers
}

// ---- Play

func TestStatementExamples(t *testing.T) {
	if r := runWith(start); r != (result{stdout: "[ttt_t___ffff]\n"}) {
		t.Errorf("got %+v", r)
	}
	b := newBoard("ttt__tf__fff")
	if got := b.after(b.moves() &^ b.moves().leftmost()).text(contestSquares); got != "[ttt___ft_fff]" {
		t.Errorf("the jump gives %s", got)
	}
}

func TestWonBoardsStayWon(t *testing.T) {
	t.Parallel()
	for _, from := range []string{start, "[t_f]", "[ttttt__fff]", "[tt__________ff]", "[f_tt_f_t_ff_t_f_]"} {
		boards, o := boardsFrom(from)
		if from == start && len(boards) != 18480 {
			t.Errorf("the contest has %d boards, want 18480", len(boards))
		}
		for board, answer := range answersTo(t, boards, "-work", "1000000") {
			if !isMove(board, answer) || o.wins(board) && o.wins(plainMirror(answer)) {
				t.Fatalf("%s is answered by %s", board, answer)
			}
		}
	}
}

// A gambler works out our chance to win, when we choose the best of the moves
// that options gives and the opponent moves at random with a probability of errs.
type gambler struct {
	oracle  oracle
	errs    float64
	options func(board string) []string
	known   map[string]float64
}

func (g gambler) chance(board string) float64 {
	if _, found := g.known[board]; found || plainMoves(board) == nil {
		return g.known[board]
	}
	for _, move := range g.options(board) {
		g.known[board] = math.Max(g.known[board], g.chanceAgainst(plainMirror(move)))
	}
	return g.known[board]
}

func (g gambler) chanceAgainst(theirs string) float64 {
	var all, winning []float64 // our chances after each of the opponent's moves
	for _, reply := range plainMoves(theirs) {
		ours := plainMirror(reply)
		all = append(all, g.chance(ours))
		if !g.oracle.wins(ours) {
			winning = append(winning, g.chance(ours))
		}
	}
	if winning == nil { // the opponent is lost, and only our own errors can save it
		winning = all
	}
	if all == nil {
		return 1
	}
	atRandom, _ := spreadOf(all)
	atBest, _ := spreadOf(winning)
	return g.errs*atRandom + (1-g.errs)*atBest
}

func TestTrapsAreTheBest(t *testing.T) {
	t.Parallel()
	boards, o := boardsFrom(start)
	answers := answersTo(t, boards, "-work", "1") // the contest's boards are exempt
	played := func(board string) []string { return []string{answers[board]} }
	for errs, share := range map[float64]float64{errorRate: 0.99999, 1: 0.99, 0.1: 0.99, 0.03: 0.99} {
		got := gambler{oracle: o, errs: errs, options: played, known: map[string]float64{}}.chance(start)
		best := gambler{oracle: o, errs: errs, options: plainMoves, known: map[string]float64{}}.chance(start)
		if got < share*best {
			t.Errorf("against an error rate of %v: wins %v, where %v is possible", errs, got, best)
		}
	}
}

// solvingWork is what any board of 16 squares needs at most, as far as a search for hard ones has found.
const solvingWork = "200000"

var hardBoards = map[string]verdict{
	"[ttt___fff]":           lost,
	"[ttt____fff]":          won,
	"[tttt________ffff]":    won,
	"[ttt_____________fff]": lost,
	"[ttttt______fffff]":    lost,
	"[tttt___t__f_ffff]":    won,
}

func TestKnownVerdicts(t *testing.T) {
	for board, want := range hardBoards {
		if r := runWith(board, "-v", "-work", solvingWork); !strings.HasPrefix(r.stderr, want.String()+" ") {
			t.Errorf("%s: want %v, got %s", board, want, r.stderr)
		}
	}
}

func BenchmarkVerdict(b *testing.B) {
	for board := range hardBoards {
		b.Run(board, func(b *testing.B) {
			for i := 0; i < b.N; i++ {
				s := newSolver()
				s.budget = &budget{}
				s.fuel = math.MaxInt
				s.solve(newBoard(strings.Trim(board, "[]")))
			}
		})
	}
}

// A verdict may be missing when the work runs out, but it is never wrong.
func TestVerdictsAreNeverGuesses(t *testing.T) {
	t.Parallel()
	dice := newDice(1, 0)
	s, o := newSolver(), oracle{}
	seen := map[verdict]int{}
	for i := 0; i < 300; i++ {
		squares := make([]byte, 13+dice.Intn(4))
		for j := range squares {
			squares[j] = "tf_"[dice.Intn(3)]
		}
		b := newBoard(string(squares))
		choices, _ := s.choose(b, &budget{limit: 1 + dice.Intn(300)})
		for _, ch := range choices {
			seen[ch.verdict]++
			move := b.after(ch.move).text(len(squares))
			if ch.verdict != unsolved && (ch.verdict == won) == o.wins(plainMirror(move)) {
				t.Fatalf("%s to %s is not %v", squares, move, ch.verdict)
			}
		}
	}
	if len(seen) != 3 {
		t.Errorf("verdicts seen: %v", seen)
	}
}

// largestBoard is far beyond solving.
const largestBoard = "[t_t_t_t_t_t_t_t_t_t_t_t_t_t_t_t__f_f_f_f_f_f_f_f_f_f_f_f_f_f_f_f]"

func TestLargestBoard(t *testing.T) {
	const board = largestBoard
	r := runWith(board, "-v", "-work", "20000")
	if r.status != 0 || !isMove(board, r.answers()[0]) || !strings.HasPrefix(r.stderr, "unsolved ") {
		t.Errorf("got %+v", r)
	}
	allowed := &budget{limit: 20000}
	newSolver().choose(newBoard(strings.Trim(board, "[]")), allowed)
	if allowed.spent > allowed.limit+2*pollEvery {
		t.Errorf("spent %d of %d", allowed.spent, allowed.limit)
	}
}

func TestUnsolvedBoardGetsTheFreestMove(t *testing.T) {
	// Only the jump leaves us more moves than we had.
	rest := strings.Repeat("t_", 12) + strings.Repeat("_f", 12) + "]"
	if r := runWith("[t_ttf__"+rest, "-work", "500"); r.stdout != "[t_t_ft_"+rest+"\n" {
		t.Errorf("got %+v", r)
	}
}

func TestNoMove(t *testing.T) {
	for _, board := range []string{"[]", "[ttff]", "[f__t]", "[___]"} {
		r := runWith(board)
		r.want(t, 0, 1, 1)
		r.wantOnStderr(t, "the toads have lost")
		if r.answers()[0] != board {
			t.Errorf("%s comes back as %s", board, r.stdout)
		}
	}
}

func TestToadsExplain(t *testing.T) {
	for board, want := range map[string]string{
		start:       lines("lost "+start, "  [ttt_t___ffff] lost, wins 93.1% against an erring opponent (played)"),
		"[t_t_f_f]": lines("won [t_t_f_f]", "  [_tt_f_f] lost", "  [t__tf_f] won (played)"),
	} {
		if r := runWith(board, "-v"); r.stderr != want || r.stdout != runWith(board).stdout {
			t.Errorf("got %+v, want stderr %q", r, want)
		}
	}
}

func TestReviewOfBoards(t *testing.T) {
	t.Parallel()
	boards, o := boardsFrom("[ttt___f_ff]")
	for i := 0; i < len(boards); i += 37 {
		r := runWith(boards[i], "-review")
		toads, frogs, _ := strings.Cut(r.stdout, "frogs to move: ")
		_, toads, _ = strings.Cut(toads, "toads to move: ")
		checkReview(t, o, boards[i], toads, func(board string) string { return board })
		checkReview(t, o, plainMirror(boards[i]), frogs, plainMirror)
	}
	ofStart := runWith(start, "-review")
	ofStart.wantMatch(t, 0, `\n  \[ttt_t___ffff\] lost, wins 93.1% against`)
	line := boardsIn(regexp.MustCompile(`line: .*`).FindString(ofStart.stdout))
	for i := 1; i+1 < len(line); i += 2 {
		if played := runWith(line[i]).stdout; played != line[i+1]+"\n" {
			t.Errorf("the line goes from %s to %s, and toadant to %s", line[i], line[i+1], played)
		}
	}
	runWith(largestBoard, "-review", "-work", "100").
		wantMatch(t, 0, `(?s)(\n(toads|frogs) to move: unsolved\n.*not solved in time.*){2}`)
}

func boardsIn(text string) []string { return regexp.MustCompile(`\[[tf_]*\]`).FindAllString(text, -1) }

// checkReview holds one team's part to the oracle. View turns a board as given into the mover's.
func checkReview(t *testing.T, o oracle, board, text string, view func(string) string) {
	t.Helper()
	verdictOn := func(board string) verdict {
		if o.wins(board) {
			return won
		}
		return lost
	}
	want := fmt.Sprintln(verdictOn(board))
	for _, move := range plainMoves(board) {
		want += fmt.Sprintln(" ", view(move), -verdictOn(plainMirror(move)))
	}
	moves, line, _ := strings.Cut(text, "  line: ")
	chances := regexp.MustCompile(`, wins [\d.]+% against an erring opponent`)
	setsTraps := !o.wins(board) && plainMoves(board) != nil
	if chances.ReplaceAllString(moves, "") != want || chances.MatchString(moves) != setsTraps {
		t.Fatalf("%s: got %s, want %s", board, moves, want)
	}
	for i, next := range boardsIn(line) {
		next = view(next)
		if i%2 == 1 { // the opponent's move
			next = plainMirror(next)
		}
		if !isMove(board, next) || o.wins(board) && o.wins(plainMirror(next)) {
			t.Fatalf("%s is not best play from %s, in %s", next, board, line)
		}
		board = plainMirror(next)
	}
	if plainMoves(board) != nil {
		t.Fatalf("%s stops before the end", line)
	}
}

// ---- Input and flags

func TestBoardsAsPeopleSaveThem(t *testing.T) {
	input := lines(start, "[ttt__tf__fff]", "[t_f]")
	clean := runWith(input)
	clean.want(t, 0, 3, 0)
	variants := savedVariants(input)
	variants["capitals"] = strings.ToUpper(input)
	for _, empty := range emptySquares {
		variants["with "+string(empty)] = strings.ReplaceAll(input, "_", string(empty))
		bare := strings.NewReplacer("_", string(empty), "[", "", "]", "")
		variants["bare, with "+string(empty)] = bare.Replace(input)
	}
	for bare, board := range map[string]string{"□T□F": "[_t_f]", "..tf.": "[__tf_]", "-t-f": "[_t_f]"} {
		if r := runWith(bare); r != runWith(board) {
			t.Errorf("%s: got %+v", bare, r)
		}
	}
	variants["the longest line"] = strings.Repeat(" ", maxLine-len(start)) + strings.ReplaceAll(input, "\n", "\r\n")
	for name, input := range variants {
		if r := runWith(input); r != clean {
			t.Errorf("%s: got %+v, want %+v", name, r, clean)
		}
	}
}

func TestBadInput(t *testing.T) {
	for _, c := range []struct {
		input   string
		answers int
		message string
	}{
		{"", 0, "the input is empty"},
		{"\n \n", 0, "the input is empty"},
		{"\nhello\n" + start, 0, `line 2: "hello": neither a board`},
		{lines("[t_f", start), 1, `line 1: "[t_f": a board ends with ]`},
		{lines("tttt____ffff]", start), 1, `line 1: "tttt____ffff]": a board starts with [`},
		{lines("T3□2F3", start), 1, "square 2 is '3'"},
		{lines("xt__ff", start), 1, "square 1 is 'x'"},
		{lines("[t□□x]", start), 1, "square 4 is 'x'"},
		{lines(strings.Repeat("□", 65)), 0, "65 squares is over"},
		{"\xff\xfe[\x00t\x00_\x00]\x00\r\x00\n\x00", 0, "must be UTF-8"},
		{"\xff\xfe2\x005\x00\r\x00\n\x003\x00", 0, "must be UTF-8"},
		{strings.Repeat("□", maxLine), 0, "over the limit of 64 KB"},
		{start + "\r\n\r\n[x]\r\n", 1, `line 3: "[x]"`},
		{lines("[", start), 1, "a board ends with ]"},
		{lines(start, "", "t_f]", start), 2, `line 3: "t_f]": a board starts with [`},
		{lines(start, "[t\x1bf]", start), 2, `line 2: "[t\x1bf]": square 2 is '\x1b'`},
		{lines(start, "["+strings.Repeat("_", 65)+"]", start), 1, "65 squares is over the limit of 64"},
		{lines(start, strings.Repeat("\x00", maxLine+2), start), 1, "over the limit of 64 KB"},
		{strings.Repeat("1", 10*maxLine), 0, "over the limit of 64 KB"},
	} {
		r := runWith(c.input)
		r.want(t, 1, c.answers, 1)
		r.wantOnStderr(t, c.message)
		quoted := regexp.MustCompile(`".*"(\.\.\.)?`).FindString(r.stderr)
		if quoted == "" && !strings.Contains(c.message, "64 KB") || utf8.RuneCountInString(quoted) > maxQuote {
			t.Errorf("the quoted text is %s", quoted)
		}
	}
}

func TestFlags(t *testing.T) {
	for _, args := range []string{
		"-x", "-time 5", "-time 0s", "-work -1", "-seed x", "-grid mine", "-emit c", "-emit", "board",
		"-review -emit go", "-review game.txt -emit go",
	} {
		runWith(start, strings.Fields(args)...).want(t, 2, 0, 1)
	}
	runWith(start, "-\x1b[31m").wantOnStderr(t, "not defined: -?[31m")
	help := runWith("", "-h")
	if help.status != 0 || help.stdout != "" {
		t.Errorf("-h: got %+v", help)
	}
	for _, text := range []string{start, "-1 -1", "-grid kind"} {
		help.wantOnStderr(t, text)
	}
}

func TestTheVersionIsOneLine(t *testing.T) {
	runWith("", "-version").wantMatch(t, 0, `^toadant .*, `+regexp.QuoteMeta(runtime.Version())+"\n$")
	runWith("", "-review", "game.txt", "-version").wantMatch(t, 0, `^toadant `)
	build := &debug.BuildInfo{GoVersion: "go1.18", Settings: []debug.BuildSetting{
		{Key: "vcs.revision", Value: "0123456789abcdef"},
		{Key: "vcs.modified", Value: "true"},
		{Key: "GOARCH", Value: "amd64"},
	}}
	if got, want := versionOf(build), "toadant 0123456789ab with changes, go1.18"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// ---- The clock

// A stopwatch is a clock that gains a tick whenever it is read. As stdout it notes
// the time of each answer, and then lets the opponent think for a second.
type stopwatch struct {
	elapsed, tick time.Duration
	stalls        map[int]time.Duration // that come 50 ticks into a turn, by the number of answers so far
	turnBegan     time.Duration
	answered      []time.Duration // since the one before
}

func (s *stopwatch) now() time.Time {
	s.elapsed += s.tick
	if s.elapsed-s.turnBegan == 50*s.tick {
		s.elapsed += s.stalls[len(s.answered)]
	}
	return time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC).Add(s.elapsed)
}

func (s *stopwatch) Write(answer []byte) (int, error) {
	s.answered = append(s.answered, s.elapsed-s.turnBegan)
	s.elapsed += time.Second
	s.turnBegan = s.elapsed
	return len(answer), nil
}

// calmAnswers plays on a machine that has been calm, and returns each answer's share of the time in percent.
func calmAnswers(t *testing.T, input, flags string) (shares []int) {
	opts, _, _ := parseFlags(strings.Fields(flags), io.Discard)
	watch := &stopwatch{tick: opts.time / 400}
	c := newConsole(opts, watch.now, strings.NewReader(input), watch, io.Discard)
	c.clock.turns = calmTurns
	if err := play(c); err != nil || len(watch.answered) == 0 {
		t.Fatalf("%q: error %v", input, err)
	}
	for _, took := range watch.answered {
		shares = append(shares, int(100*took/opts.time))
	}
	return shares
}

func TestEachAnswerTakesNearlyItsTime(t *testing.T) {
	t.Parallel()
	for input, grid := range map[string]string{
		lines(largestBoard, largestBoard): "auto",
		"31 20 150\n0 0\n0 1\n":           "shared",
		"31 2 150\n-1 -1\n":               "auto",
		"15 15 400\n0 0\n":                "own",
	} {
		for _, flags := range []string{"-grid " + grid, "-time 4s -grid " + grid} {
			for _, share := range calmAnswers(t, input, flags) {
				if share < 90 || share > 97 {
					t.Errorf("%q with %s: an answer took %d%% of its time", input, flags, share)
				}
			}
		}
	}
}

func TestAHedgedAnswerIsInTime(t *testing.T) {
	t.Parallel()
	for _, header := range []string{"15 9 400\n", "31 9 150\n"} {
		input := header + lines("0 0", "0 1", "0 2", "0 3", "0 4", "0 5", "0 6", "0 7", "0 8")
		for _, share := range calmAnswers(t, input, "") {
			if share > 99 {
				t.Errorf("%q: an answer took %d%% of its time", header, share)
			}
		}
	}
}

func TestTheReserveNarrowsInCalmAndWidensForGoodAfterAStall(t *testing.T) {
	t.Parallel()
	const ms = time.Millisecond
	watch := &stopwatch{tick: ms, stalls: map[int]time.Duration{11: 20 * ms, 13: 80 * ms, 16: 9000 * ms}}
	input := strings.NewReader("31 20 150\n" + strings.Repeat("-1 -1\n", 18))
	play(newConsole(defaults(), watch.now, input, watch, io.Discard))
	for answer, want := range map[int]time.Duration{0: 200, 4: 218, 8: 238, 12: 238, 14: 187, 15: 187, 17: 63} {
		if took := watch.answered[answer]; took < want*ms || took > (want+3)*ms {
			t.Errorf("answer %d took %v, want %d ms", answer, took, want)
		}
	}
}

func TestAPortionOfABudgetSpendsTheWhole(t *testing.T) {
	watch := &stopwatch{tick: time.Millisecond}
	byWork := &budget{limit: 3000 * pollEvery}
	byTime := &budget{clock: &clock{now: watch.now}, deadline: watch.now().Add(6 * time.Second)}
	for _, whole := range []*budget{byWork, byTime} {
		for part := whole.portion(3); !part.out; {
			part.spend(pollEvery)
		}
		if polls := whole.spent / pollEvery; polls < 990 || polls > 1010 || whole.out {
			t.Errorf("a third leaves %+v", whole)
		}
	}
}

func TestTimeRunsFromTheLinesArrival(t *testing.T) {
	watch := &stopwatch{}
	c := newConsole(defaults(), watch.now, strings.NewReader(start), io.Discard, io.Discard)
	c.next()
	watch.elapsed += c.time // a slow start, before the search asks for its budget
	allowed := c.answerBudget()
	allowed.spend(1)
	if !allowed.out {
		t.Error("the search gets time that has passed already")
	}
}

// ---- The streams

type brokenPipe struct{}

func (brokenPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestAFailedAnswerFailsTheRun(t *testing.T) {
	dir := folderOf(t, map[string]string{"game": sampleRecord})
	for _, c := range []struct {
		input string
		args  []string
	}{
		{start, nil}, {shortGame, nil},
		{start, []string{"-review"}}, {sampleRecord, []string{"-review"}}, {"", []string{"-review", dir}},
		{"", []string{"-emit", "go"}}, {"", []string{"-version"}},
	} {
		status := run(append(c.args, "-work", "1"), strings.NewReader(c.input), brokenPipe{}, io.Discard)
		if status != 1 {
			t.Errorf("%+v: the status is %d", c, status)
		}
	}
}

func TestAnswersBeforeReadingOn(t *testing.T) {
	stdin, in := io.Pipe()
	out, stdout := io.Pipe()
	defer in.Close()
	go run(nil, stdin, stdout, io.Discard)
	fmt.Fprintln(in, start)
	if answer, err := bufio.NewReader(out).ReadString('\n'); answer != "[ttt_t___ffff]\n" {
		t.Errorf("got %q, %v", answer, err)
	}
}

func TestSaysWhatItWaitsForAtATerminal(t *testing.T) {
	// Like a terminal, /dev/zero is a character device; it never ends its line.
	for name, want := range map[string]bool{"/dev/zero": true, os.DevNull: false, "go.mod": false} {
		file, err := os.Open(name)
		if err != nil {
			t.Skip(err)
		}
		var stderr strings.Builder
		run(nil, file, io.Discard, &stderr)
		file.Close()
		if strings.HasPrefix(stderr.String(), "toadant: waiting for") != want {
			t.Errorf("%s: stderr is %q", name, &stderr)
		}
	}
}

func FuzzToads(f *testing.F) {
	f.Add(lines(start[1:], "[TT_F]", "[t_f", "[]", "\uFEFF [tf_]\r", "T□.F"), uint8(3))
	f.Add(strings.Repeat("t_f_", 16)+"]", uint8(200))
	isBoard := regexp.MustCompile(`^(\[[-tfTF_.·□◻☐▢]{0,64}\]|[-tfTF_.·□◻☐▢]{1,64})$`)
	f.Fuzz(func(t *testing.T, input string, work uint8) {
		input = "[" + input
		r := runWith(input, "-work", fmt.Sprint(1+8*int(work)), fmt.Sprint("-v=", work%2 == 1))
		answers := r.answers()
		for _, line := range regexp.MustCompile(`[\r\n]`).Split(input, -1) {
			line = strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF"))
			if !isBoard.MatchString(line) || len(answers) == 0 && strings.Contains(r.stderr, "over the limit") {
				continue
			}
			squares := strings.ToLower(strings.Trim(line, "[]"))
			board := "[" + regexp.MustCompile(`[^tf]`).ReplaceAllString(squares, "_") + "]"
			if len(answers) == 0 || !isMove(board, answers[0]) && (plainMoves(board) != nil || answers[0] != board) {
				t.Fatalf("%s is answered by the first of %q", board, answers)
			}
			answers = answers[1:]
		}
		if len(answers) > 0 {
			t.Fatalf("%q answer nothing", answers)
		}
	})
}

// ---- Exports

func emit(t *testing.T, args ...string) result {
	r := runWith("", args...)
	if r.status != 0 || r != runWith("", args...) {
		t.Fatalf("%v fails or varies: status %d, %s", args, r.status, r.stderr)
	}
	return r
}

// buildEntry builds the one-file bot, and returns what makes a command of it.
func buildEntry(t *testing.T, entry string) func(input string, args ...string) *exec.Cmd {
	dir := folderOf(t, map[string]string{"bot.go": entry})
	build := exec.Command("go", "build", "-o", "bot", "bot.go")
	build.Dir = dir
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return func(input string, args ...string) *exec.Cmd {
		bot := exec.Command(filepath.Join(dir, "bot"), args...)
		bot.Stdin = strings.NewReader(input)
		return bot
	}
}

func TestOneFileBotPlaysAsTheProgram(t *testing.T) {
	t.Parallel()
	baked := []string{"-grid", "shared", "-work", "3000", "-seed", "7", "-time", "900ns", "-v"}
	r := emit(t, append(baked, "-emit", "go")...)
	r.wantOnStderr(t, "characters; baked in: -grid shared -time 900ns")
	r.wantMatch(t, 0, `\n\)\n\n// defaults [^}]*milliseconds = 0.0009 [^}]*grid: "shared",`)
	bot := buildEntry(t, r.stdout)

	help, _ := bot("", "-h").CombinedOutput()
	for _, value := range []string{`"shared"`, "3000", "7", "900ns", "true"} {
		if !bytes.Contains(help, []byte("(default "+value+")")) {
			t.Errorf("%s is no default of the bot:\n%s", value, help)
		}
	}
	if said, _ := bot("25 3 100\n", "-v=false").CombinedOutput(); string(said) != "header 25/3/100\n" {
		t.Errorf("the bot says %q of its header", said)
	}
	boards, _ := boardsFrom(start)
	boards = append(boards, "[tttt_________ffff]", "T□.F")
	for _, input := range []string{lines(boards...), shortGame, "15 20 150\n7 7\n7 6\n"} {
		for _, args := range [][]string{nil, {"-grid", "own", "-work", "500"}, {"-grid", "auto"}} {
			got, err := bot(input, args...).Output()
			if want := runWith(input, append(baked, args...)...).stdout; err != nil || string(got) != want {
				t.Errorf("%v on %s: got %s, %v; want %s", args, quote(input), quote(string(got)), err, quote(want))
			}
		}
	}
}

func TestTheEntrySurvivesCopying(t *testing.T) {
	t.Parallel()
	var r result
	for _, grid := range []string{"auto", "own", "shared"} {
		r = emit(t, "-emit", "go", "-grid", grid)
		copied := strings.NewReplacer("\t", "        ", "\n", "\r\n").Replace(r.stdout)
		if len(copied) >= 100_000 || len(copied) != utf8.RuneCountInString(copied) {
			t.Errorf("it is copied as %d characters in %d bytes", utf8.RuneCountInString(copied), len(copied))
		}
		r.wantOnStderr(t, fmt.Sprintf(" %d of 100000 characters", len(copied)))
	}
	for _, toolText := range []string{"-review", "costliest", "after the walk", "waiting for", "Exit status"} {
		if strings.Contains(r.stdout, toolText) {
			t.Errorf("the entry has %q", toolText)
		}
	}
}

func TestCompactKeepsOnlyWhatTheCompilerNeeds(t *testing.T) {
	code := lines(
		"// why",
		"func f() {",
		"	if a < -b && c / *d > - -1 {",
		"		x++",
		"		return g(",
		"			\" é  \",",
		"		)",
		"	}",
		"}",
		"var y int")
	want := lines(`func f(){if a< -b&&c/ *d>- -1{x++;return g(" \u00e9  ")}}`, "var y int")
	if got := compact(code); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyLocalsGetShortNames(t *testing.T) {
	code := lines(
		"package main",
		"const width = 3",
		"var total int",
		"type tally struct{ count, each int }",
		"func sum(tiles []int, a int) (count tally) {",
		"	const b, twice = 2, true",
		"	var pair struct{ tiles, other int }",
		"	for _, each := range tiles {",
		"		count := tally{count: pair.tiles * b * width}",
		"		total += map[bool]int{twice: a}[each > count.each]",
		"	}",
		"	return count",
		"}")
	want := lines("const width=3", "var total int", "type tally struct{count,each int}",
		"func sum(c[]int,a int)(d tally){const b,e=2,true;var f struct{tiles,other int};"+
			"for _,g:=range c{d:=tally{count:f.tiles*b*width};total+=map[bool]int{e:a}[g>d.each]};return d}")
	if _, got := join(code); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Each case is the rest of a program that imports fmt, and has a constant lanes of 60.
func TestAnEntryBehavesAsItsProgramDoes(t *testing.T) {
	t.Parallel()
	for name, rest := range map[string]string{
		"a local as a map's key": `type counts map[int]int
			func main() { lanes := 3; fmt.Print(counts{lanes: 1}) }`,
		"a local as an array's length": `
			func main() { const lanes = 3; fmt.Print(struct{ cells [lanes]int }{}) }`,
		"a raw string of two lines": "func main() { fmt.Print(`one\n// ---- Tool: two`, `\u00e9\n\\`) }",
		"tokens that would join": `
			func main() { ch, two := make(chan int, 1), 2; ch <- two; fmt.Print(1 < <-ch, 6 / *&two, 7 & ^1) }`,
		"a constant with an import's name": `import "time"
			const Second = 2
			func main() { fmt.Print(Second * time.Second) }`,
		"a local as the key of an imported type": `import ("image"; web "net/url")
			func main() {
				Min, lanes := image.Pt(1, 2), "x"
				fmt.Print(image.Rectangle{Min: Min}, web.Values{lanes: nil})
			}`,
		"the variable of a type switch": `
			func main() { switch lanes := any(3).(type) { case int: fmt.Print(lanes) } }`,
		"an import that only a tool uses": `import "os"
			func main() { fmt.Print(" os.Args") }` + heading + "Tool: x\n\nvar args = os.Args",
	} {
		program := strings.Replace("package main\nimport \"fmt\"\n"+rest, "func main", "const lanes = 60\nfunc main", 1)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			imports, code := join(program)
			entry := "package main\nimport (\n" + imports + ")\n" + code
			got, _ := buildEntry(t, strings.ReplaceAll(entry, "\n", "\r\n"))("").Output()
			if want, _ := buildEntry(t, program)("").Output(); len(want) == 0 || !bytes.Equal(got, want) {
				t.Errorf("the program prints %q, and this prints %q:\n%s", want, got, entry)
			}
		})
	}
}

func TestABrokenLimitFailsTheBuild(t *testing.T) {
	t.Parallel()
	bot := emit(t, "-emit", "go").stdout
	for name, value := range map[string]string{"hiddenUnits": "50", "lanes": "64", "maxDim": "62"} {
		positions := token.NewFileSet()
		broken := regexp.MustCompile(`\b`+name+`=\d+`).ReplaceAllString(bot, name+"="+value)
		file, err := parser.ParseFile(positions, "", broken, 0)
		if err != nil {
			t.Fatal(err)
		}
		complaints := ""
		checker := types.Config{Error: func(err error) { complaints += err.Error() }}
		checker.Check("", positions, []*ast.File{file}, nil)
		if !regexp.MustCompile(`overflows|cannot convert`).MatchString(complaints) {
			t.Errorf("%s = %s compiles", name, value)
		}
	}
}

func TestRiskySettingsGetAWarning(t *testing.T) {
	for flags, risk := range map[string]string{
		"-grid own -time 251ms":     "-time 251ms",
		"-grid shared -work 100000": "-work",
	} {
		r := runWith("", strings.Fields("-emit go "+flags)...)
		r.want(t, 0, len(r.answers()), 2)
		r.wantOnStderr(t, "\ntoadant: warning: "+risk)
	}
	if r := runWith("", "-emit", "go"); strings.Contains(r.stderr, "warning") {
		t.Errorf("safe settings get %q", r.stderr)
	}
}

func TestNothingOverALimitIsWritten(t *testing.T) {
	var stdout bytes.Buffer
	measures := []measure{{unit: "lines", size: 1, limit: 1}, {unit: "bytes", size: 3, limit: 2}}
	err := submission{text: "abc", measures: measures}.write(&stdout, io.Discard)
	if !strings.Contains(fmt.Sprint(err), "3 bytes is over the site's limit of 2") || stdout.Len() > 0 {
		t.Errorf("wrote %q with error %v", &stdout, err)
	}
}

// A machine is a Logic Mill program.
type machine map[situation]action

type situation struct {
	state  string
	symbol byte
}

type action struct {
	becomes situation
	way     string
}

func (m machine) run(input string) (output string, steps int) {
	tape := []byte("_" + input + "_")
	for head, state := 1, "INIT"; state != "HALT"; steps++ {
		a, found := m[situation{state: state, symbol: tape[head]}]
		if !found || steps > 1000 {
			return fmt.Sprintf("stuck in %s on %s", state, tape), steps
		}
		state = a.becomes.state
		tape[head] = a.becomes.symbol
		if a.way == "L" {
			head--
		} else {
			head++
		}
	}
	return strings.Trim(string(tape), "_"), steps
}

func TestMillPlaysAsTheProgram(t *testing.T) {
	t.Parallel()
	r := emit(t, "-emit", "mill")
	m, states := machine{}, map[string]bool{}
	isRule := regexp.MustCompile(`^(\w{1,32}) (\S) (\w{1,32}) (\S) ([LR])$`)
	for _, rule := range r.answers() {
		words := isRule.FindStringSubmatch(rule)
		if words == nil {
			t.Fatalf("%q is no rule", rule)
		}
		from, to := situation{state: words[1], symbol: words[2][0]}, situation{state: words[3], symbol: words[4][0]}
		if _, found := m[from]; found {
			t.Fatalf("%q is a second rule", rule)
		}
		m[from] = action{becomes: to, way: words[5]}
		states[from.state] = true
		states[to.state] = true
	}
	r.wantOnStderr(t, fmt.Sprintf("%d of 1024 states, %d of 170000 bytes", len(states), len(r.stdout)))
	boards, reached := boardsFrom(start)
	answers, longest := answersTo(t, boards), 0
	for board := range reached {
		want, hasMove := answers[board]
		if !hasMove {
			want = board
		}
		got, steps := m.run(board)
		if got != want {
			t.Fatalf("%s: the machine gives %s, the program %s", board, got, want)
		}
		longest = max(longest, steps)
	}
	if len(states) > 814 || len(r.stdout) > 82_819 || longest > 35 {
		t.Errorf("the machine has grown to %d states, %d bytes and %d steps", len(states), len(r.stdout), longest)
	}
}
