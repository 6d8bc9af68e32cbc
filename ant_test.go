package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	_ "embed"
	"encoding/binary"
	"encoding/gob"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/format"
	"hash/fnv"
	"io"
	"io/fs"
	"math"
	"math/rand"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"sort"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// The tests of ant.go in its order, after a plain twin of the rules, then the tests of the
// tools. The tools come last: their command line, the arena, the referee, and the trainer.

// ---- The rules, plainly

// A plainGrid holds 1 for the first player's tile, -1 for the second's and 0 for white.
type plainGrid [][]int

func newPlainGrid(dim int) plainGrid {
	g := make(plainGrid, dim)
	for row := range g {
		g[row] = make([]int, dim)
	}
	return g
}

func (h header) plain(g *grid) plainGrid {
	plain := newPlainGrid(h.dim)
	for row := range plain {
		for col := range plain {
			plain[row][col] = g.at(h.tile(row, col)).sign()
		}
	}
	return plain
}

func (g plainGrid) has(row, col int) bool {
	return row >= 0 && row < len(g) && col >= 0 && col < len(g)
}

type walkResult struct{ firsts, seconds, row, col, steps int }

func (r walkResult) margin() int { return r.firsts - r.seconds }

// walk is the fast walk's twin. It leaves g as it is.
func (g plainGrid) walk(steps int) walkResult {
	tiles := newPlainGrid(len(g))
	for row := range g {
		copy(tiles[row], g[row])
	}
	r := walkResult{row: len(g) / 2, col: len(g) / 2}
	down, right := -1, 0
	colour := 1
	for ; r.steps < steps && g.has(r.row, r.col); r.steps++ {
		if here := &tiles[r.row][r.col]; *here != 0 {
			colour = *here
			*here = 0
			down, right = -right, down
		} else {
			*here = colour
			down, right = right, -down
		}
		r.row += down
		r.col += right
	}
	for _, row := range tiles {
		for _, colour := range row {
			r.firsts += max(0, colour)
			r.seconds += max(0, -colour)
		}
	}
	return r
}

// eachPick calls f with every white tile coloured in turn.
func (g plainGrid) eachPick(colour int, f func(row, col int)) {
	for row := range g {
		for col := range g {
			if g[row][col] == 0 {
				g[row][col] = colour
				f(row, col)
				g[row][col] = 0
			}
		}
	}
}

// minimax is the mover's margin with so many picks left, by trying everything.
func (g plainGrid) minimax(steps, left int) int {
	if left == 0 {
		return g.walk(steps).margin()
	}
	mover := 1
	if left%2 == 1 {
		mover = -1
	}
	best := math.MinInt
	g.eachPick(mover, func(int, int) { best = max(best, -g.minimax(steps, left-1)) })
	return best
}

// bestOwnScore tries every set of so many of the free tiles.
func (h header) bestOwnScore(g grid, picks int, free []tile) (best int) {
	if picks == 0 {
		return h.plain(&g).walk(h.steps).firsts
	}
	for i, t := range free {
		g.toggle(t, first)
		best = max(best, h.bestOwnScore(g, picks-1, free[i+1:]))
		g.toggle(t, first)
	}
	return best
}

// randomPosition has the given number of picks, on the ant's walk while it has white tiles.
func randomPosition(w *walker, picks int, dice *rand.Rand) position {
	p := w.header.opening()
	for i := 0; i < picks; i++ {
		tiles := w.trace(&p, everyFork).tiles()
		if len(tiles) == 0 {
			tiles = w.header.tilesOf(&p.grid, white)
		}
		p.play(tiles[dice.Intn(len(tiles))])
	}
	return p
}

// idler keeps to the bottom rows.
func idler(r round, kind gridKind) (tile, error) {
	p := r.position(kind)
	whites := r.tilesOf(&p.grid, white)
	return whites[len(whites)-1], nil
}

func near(a, b, tolerance float32) bool { return a-b <= tolerance && b-a <= tolerance }

// allocatedBy counts bytes. No other test may run meanwhile.
func allocatedBy(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func isSubset(some, all []tile) bool {
	inSome, inAll := setOf(some), setOf(all)
	return inSome.isWithin(&inAll)
}

// ---- The protocol

func TestOwnGridOptimumFromBothSeats(t *testing.T) {
	t.Parallel()
	var theirs []string // near the centre, where we pick
	for i := 0; i < 20; i++ {
		theirs = append(theirs, fmt.Sprint(5+i/5, 5+i%5))
	}
	opened, followed := "-1 -1\n"+lines(theirs[1:]...), lines(theirs...)
	for h, want := range map[header]int{{15, 20, 150}: 94, {15, 20, 75}: 59} {
		for _, turns := range []string{followed + opened, opened + "-2 -2\n" + followed} {
			r := runWith(fmt.Sprintln(h)+turns, "-work", "5000", "-grid", "own")
			r.want(t, 0, strings.Count(turns, "\n"), 0)
			answers := r.answers()
			for _, round := range [][]string{answers[:h.picks], answers[len(answers)-h.picks:]} {
				g := newPlainGrid(h.dim)
				for _, answer := range round {
					pick := integers(answer)
					g[pick[0]][pick[1]] = 1
				}
				if got := g.walk(h.steps).firsts; got != want {
					t.Errorf("%v: %v has %d tiles, want %d", h, round, got, want)
				}
			}
		}
	}
}

const shortGame = "25\n3\n100\n-1 -1\n0 5\n0 6\n-2 -2\n1 5\n1 6\n1 7\n"

func TestAntInputAsPeopleSaveIt(t *testing.T) {
	clean := runWith(shortGame, "-work", "2000")
	clean.want(t, 0, 7, 0)
	variants := savedVariants(shortGame)
	variants["spaces and tabs between"] = strings.ReplaceAll(shortGame, " ", " \t ")
	variants["commas"] = strings.ReplaceAll(strings.Replace(shortGame, "\n", "  ", 2), " ", ",")
	variants["punctuation"] = strings.NewReplacer("25\n3\n", "25/3/", "0 5", "(0, 5)", "1 6", "1;6").Replace(shortGame)
	variants["zero-width spaces"] = strings.NewReplacer(" ", "\u200B", "\n", "\n\u200B").Replace(shortGame)
	variants["header on one line"] = strings.Replace(shortGame, "\n", " ", 2)
	variants["header on two lines"] = strings.Replace(shortGame, "\n", " ", 1)
	for name, input := range variants {
		if r := runWith(input, "-work", "2000"); r != clean {
			t.Errorf("%s: got %+v, want %+v", name, r, clean)
		}
	}
}

func TestHeaderMayComeAgainBetweenRounds(t *testing.T) {
	const head, opened, followed = "25 2 100\n", "-1 -1\n0 5\n", "1 5\n1 6\n"
	for _, game := range []string{
		opened + "@-2 -2\n" + followed,
		opened + "-2 -2\n@" + followed,
		opened + "@-2 -2\n@" + followed,
		followed + "@" + opened,
	} {
		play := func(again string) result { return runWith(head+strings.ReplaceAll(game, "@", again), "-work", "500") }
		for _, again := range []string{head, strings.ReplaceAll(head, " ", "\n")} {
			if r := play(again); r != play("") || r.status != 0 {
				t.Errorf("%q at the @ of %q: got %+v, want %+v", again, game, r, play(""))
			}
		}
	}
	r := runWith(head+followed+"5 1 9\n0 0\n", "-work", "500")
	r.wantMatch(t, 0, "\n"+runWith("5 1 9\n0 0\n").stdout+"$")
	r.wantOnStderr(t, "a new game begins, of the header 5/1/9")
	runWith(head+"-1 -1\n"+head, "-work", "500").want(t, 1, 1, 1)
}

func TestAMistypedTurnBetweenRoundsIsNoHeader(t *testing.T) {
	const firstRound = "25 1 40\n0 0\n"
	for mistake, message := range map[string]string{
		"12\n11 12\n": `line 4: "11 12": a turn is two integers, and [12] is no new header either`,
		"1\n":         `line 3: "1": a turn is two integers, and [1] is no new header either: the dimension`,
	} {
		r := runWith(firstRound+mistake+"3 3\n", "-work", "100")
		r.want(t, 1, 1, 1)
		r.wantOnStderr(t, message)

		typed := typeIn(t, firstRound+mistake+"3 3\n", play)
		if typed.stdout != typeIn(t, firstRound+"3 3\n", play).stdout || !strings.Contains(typed.stderr, "try again") {
			t.Errorf("at a terminal %q gives %+v", mistake, typed)
		}
	}
}

// typeIn runs a job as if at a terminal.
func typeIn(t *testing.T, input string, job job) result {
	var stdout, stderr strings.Builder
	c := newConsole(options{work: 100, grid: sharedGrid}, time.Now, strings.NewReader(input), &stdout, &stderr)
	c.typed = true
	if err := job(c); err != nil {
		t.Errorf("%q ends the run: %v", input, err)
	}
	return result{stdout: stdout.String(), stderr: stderr.String()}
}

// Each input has its mistyped lines between two bars.
func TestAnyMistypedLineGetsAnotherTry(t *testing.T) {
	review := func(c *console) error { return reviewOne(c, question{}) }
	reviewUnder := func(c *console) error { return reviewOne(c, question{header: header{25, 2, 40}}) }
	retype := func(job job, input string) {
		parts := strings.Split(input, "|")
		got, want := typeIn(t, strings.Join(parts, ""), job), typeIn(t, parts[0]+parts[2], job)
		tries := strings.Count(got.stderr, "; try again\n")
		if got.stdout == "" || got.stdout != want.stdout || tries != strings.Count(parts[1], "\n") {
			t.Errorf("%q: got %+v, want %q", input, got, want.stdout)
		}
	}
	for _, input := range []string{
		"|25 2 4o\n99 2 40\n25 2 4 0\nhello\nt5 2 40\n|25 2 40\n12 12\n",
		"25\n2\n|4o\n-1\n|40\n12 12\n",
		"25\n|2o\n|25 2 40\n12 12\n",
		"|25 2 4o\n[t_x]\n|[t_f]\n",
		"[t_f]\n|[t_x]\n" + strings.Repeat("t", maxSquares+1) + "\n|[tt_f]\n",
	} {
		retype(play, input)
		retype(review, input)
	}
	retype(reviewUnder, "|25 2 41\n|25 2 40\n12 12\n")
	reviewUntold := func(c *console) error {
		c.grid = autoGrid
		return review(c)
	}
	retype(reviewUntold, "# the grid was shared\n25 2 40\n12 12\n|12 12\n|11 12\n")
}

func TestAHeaderThatIsNeverRetypedFailsTheRun(t *testing.T) {
	c := newConsole(defaults(), time.Now, strings.NewReader("25 2 4o\n"), io.Discard, io.Discard)
	c.typed = true
	if play(c) == nil {
		t.Error("it ends well, with nothing played")
	}
}

func TestAMistypedPickGetsAnotherTry(t *testing.T) {
	const opening, mistakes = "25 2 40\n12 12\n", "3\n3 x\n99 1\n12 12\n"
	for next, job := range map[string]job{"3 3\n": play, "11 12\n": question{}.review} {
		got, want := typeIn(t, opening+mistakes+next, job), typeIn(t, opening+next, job)
		if got.stdout != want.stdout || strings.Count(got.stderr, "; try again\n") != 4 {
			t.Errorf("got %+v, want %q", got, want.stdout)
		}
	}
}

func TestAPickTypedAfterTheRoundsEndGetsAnotherTry(t *testing.T) {
	for _, c := range []struct{ round, next, message string }{
		{"-1 -1\n0 0\n", "-2 -2\n", "opener is never sent its last pick, and -2 -2 comes next; try again"},
		{"0 0\n0 1\n", "-1 -1\n", "the round is over, and -1 -1 comes next; try again"},
	} {
		round := "15 2 40\n" + c.round
		got, want := typeIn(t, round+"0 2\n"+c.next, play), typeIn(t, round+c.next, play)
		if got.stdout != want.stdout {
			t.Errorf("got %q, want %q", got.stdout, want.stdout)
		}
		got.wantOnStderr(t, c.message)
		runWith(round+"0 2\n", "-work", "100").want(t, 0, 3, 1) // piped, it is answered
	}
}

func TestSeedVariesThePicks(t *testing.T) {
	t.Parallel()
	input := "31 20 150\n"
	for col := 0; col < 20; col++ {
		input += fmt.Sprintln(0, col)
	}
	games := map[string]bool{}
	for seed := 0; seed < 4; seed++ {
		games[runWith(input, "-work", "10000", "-grid", "shared", "-seed", fmt.Sprint(seed)).stdout] = true
	}
	if len(games) < 2 {
		t.Errorf("four seeds all play %v", games)
	}
}

func TestBadAntInput(t *testing.T) {
	for _, c := range []struct {
		input           string
		status, answers int
		message         string
	}{
		{"15\n20\n", 1, 0, `line 2: "20": the header is cut off`},
		{"15\nx\n", 1, 0, `line 2: "x": the header is three integers`},
		{"15 20\n-1 -1\n", 1, 0, `line 2: "-1 -1": the header is three integers`},
		{"-15\n", 1, 0, "dimension must be 2 or more"},
		{"15\n0\n", 1, 0, "1 pick or more"},
		{"3 5 10\n", 1, 0, "room for 4 picks each"},
		{"15 20 -1\n", 1, 0, "cannot be negative"},
		{"61\n", 1, 0, "over the limit of 60"},
		{"99999999999999999999\n", 1, 0, "over the limit of 60"},
		{"15 20 2001\n", 1, 0, "over the limit of 2000"},
		{"9 2 9\n-1 -1\n\n3\n1 1\n", 1, 1, `line 4: "3": a turn is two integers`},
		{"(\n", 1, 0, "the header is three integers"},
		{"9 2 9\n1.2\n", 1, 0, "a turn is two integers"},
		{"9 2 9\n1 2 3\n", 1, 0, "a turn is two integers"},
		{"9 1 9\n1 2\n9\n", 1, 1, "the header is cut off"},
		{"9 2 9\n9 0\n", 0, 1, `line 2: "9 0": the opponent's pick is off the grid`},
		{"9 2 9\n-1 -2\n", 0, 1, "off the grid"},
		{"9 2 9\n0 99999999999999999999\n", 0, 1, "off the grid"},
		{"9 2 9\n8 8\n8 8\n", 0, 2, `line 3: "8 8": the opponent's pick is already taken`},
		{"15 2 9\n8 8\n8 8\n", 0, 2, "already taken"},
		{"9 1 9\n8 8\n8 7\n", 0, 2, `line 3: "8 7": this turn is past the round's last pick`},
	} {
		r := runWith(c.input, "-work", "500")
		r.want(t, c.status, c.answers, 1)
		r.wantOnStderr(t, c.message)
	}
	full := runWith("2 2 0\n"+strings.Repeat("9 9\n", 5), "-work", "500")
	full.want(t, 1, 4, 8)
	full.wantOnStderr(t, `line 6: "9 9": the round is over and no white tile is left`)
	runWith("15 20 150\n").want(t, 0, 0, 0)
	runWith("2 1 0\n"+strings.Repeat("-1 -1\n-2 -2\n1 1\n", 100), "-work", "50").want(t, 0, 300, 0)
}

func TestKindOfGrid(t *testing.T) {
	t.Parallel()
	const opening = "9 3 40\n-1 -1\n"
	stolen := func(grid string) string { return opening + runWith(opening, "-work", "10000", "-grid", grid).stdout }
	for _, c := range []struct{ input, grid, message string }{
		{"15 20 150\n-1 -1\n", "auto", "94 tiles on an own grid (proven optimal);"},
		{"15 2 30\n7 5\n", "auto", "(proven optimal only of plans that keep off the opponent's tiles);"},
		{"25 15 100\n-1 -1\n", "auto", "on a shared grid;"},
		{"15 25 300\n2 4\n3 11\n", "auto", "tiles on an own grid, by a plan of "},
		{"15 1 9\n-1 -1\n", "shared", "on a shared grid;"},
		{stolen("shared"), "shared", "already taken, by us, which means own grids"},
		{stolen("auto"), "auto", "own grids: the opponent picked"},
		{stolen("auto") + "-2 -2\n0 0\n", "auto", "(proven optimal)"},
	} {
		runWith(c.input, "-v", "-work", "10000", "-grid", c.grid).wantOnStderr(t, c.message)
	}
}

func TestAntExplains(t *testing.T) {
	r := runWith(shortGame, "-work", "2000", "-grid", "shared", "-v")
	if quiet := runWith(shortGame, "-work", "2000", "-grid", "shared"); r.stdout != quiet.stdout {
		t.Errorf("-v changes stdout from %q to %q", quiet.stdout, r.stdout)
	}
	for text, want := range map[string]int{
		"header 25/3/100\n": 1, "\npick ": 6, " walks in ": 6,
		"before and after the walk": 2, "\nscore ": 2, "(forecast": 1,
	} {
		if got := strings.Count(r.stderr, text); got != want {
			t.Errorf("%q stands %d times, want %d, in\n%s", text, got, want, r.stderr)
		}
	}
	picture := lines(
		"     2 3       2 3",
		"   2 . .     2 o o",
		"   3 . .     3 o o",
		"score 5")
	runWith("5 1 4\n-1 -1\n", "-v", "-grid", "own").wantOnStderr(t, picture)
	runWith("5 1 4\n-1 -1\n", "-v").wantOnStderr(t, "\non a shared grid, rows ")
	runWith("25 15 200\n-1 -1\n", "-v", "-grid", "own", "-work", "100").wantOnStderr(t, "(not proven optimal)")

	const opening = "5 2 4\n-1 -1\n"
	proven := runWith(opening+runWith(opening, "-work", "500").stdout, "-work", "500", "-v").stderr
	if !strings.Contains(proven, "own grids: ") || strings.Contains(proven, "on a shared grid, ") {
		t.Errorf("once own grids are proved, the explanation is\n%s", proven)
	}
}

func TestSpentClockStillGivesLegalPicks(t *testing.T) {
	for _, kind := range []string{"own", "shared", "auto"} {
		for _, h := range []header{{9, 6, 60}, {woodDim, 6, 60}} {
			if g := playShared(h, patient(t, toadant("-time 1ns -grid "+kind), h).pick, idler); g.foul != nil {
				t.Errorf("%s: %v", kind, g.foul)
			}
		}
	}
}

func TestHeadersShareOneMemorySizedByTheTime(t *testing.T) {
	var input string
	for steps := 1; steps <= 20; steps++ {
		input += fmt.Sprintf("25 1 %d\n-1 -1\n", steps)
	}
	if allocated := allocatedBy(func() { runWith(input).want(t, 0, 20, 19) }) >> 20; allocated > 70 {
		t.Errorf("20 headers allocate %d MB", allocated)
	}
}

// FuzzAnt holds every answer to a grid of its own keeping. The bytes are turns.
func FuzzAnt(f *testing.F) {
	f.Add("25 3 100", uint8(0), []byte{1, 1, 14, 14, 13, 14, 0, 0, 14, 14, 9, 9, 9, 9})
	f.Add("2 2 0", uint8(1), []byte{1, 1, 2, 2, 2, 3, 3, 2, 3, 3, 9, 9})
	f.Add("3 4 2000", uint8(2), []byte{3, 3, 9, 9, 9, 9, 2, 2, 9, 9, 9, 9, 9, 9, 9, 9})
	f.Add("15\r\n20\n\n150", uint8(0), []byte{9, 9, 1, 1})
	f.Add("15 2 2000", uint8(93), []byte{2, 2, 3, 3, 4, 4, 5, 5, 1, 1, 9, 9, 9, 8})
	f.Add("60 1800 2000", uint8(2), []byte{61, 61})
	f.Fuzz(func(t *testing.T, head string, mode uint8, turns []byte) {
		kinds := []gridKind{autoGrid, ownGrid, sharedGrid}
		kind, verbose := kinds[mode%3], mode/3%2 == 1
		work := 1 + int(mode/6)*int(mode/6)
		var numbers []int
		input := head + "\n"
		for i := 0; i+1 < min(len(turns), 120); i += 2 {
			row, col := int(turns[i]%66)-2, int(turns[i+1]%66)-2
			numbers = append(numbers, row, col)
			input += fmt.Sprintln(row, col)
		}
		r := runWith(input, "-grid", string(kind), "-work", fmt.Sprint(work), fmt.Sprint("-v=", verbose))
		if values := integers(head); r.stdout != "" && len(values) == 3 {
			checkAntAnswers(t, values[0], kind, numbers, r)
		}
	})
}

func checkAntAnswers(t *testing.T, dim int, kind gridKind, turns []int, r result) {
	if r.status == 0 && len(r.answers()) != len(turns)/2 {
		t.Fatalf("%d answers to %d turns", len(r.answers()), len(turns)/2)
	}
	ours, theirs := newPlainGrid(dim), newPlainGrid(dim)
	for i, answer := range r.answers() {
		row, col := turns[2*i], turns[2*i+1]
		switch {
		case ours.has(row, col):
			theirs[row][col] = 1
			if kind == autoGrid && ours[row][col] != 0 {
				kind = ownGrid
			}
		case row == weOpen && col == weOpen:
			ours, theirs = newPlainGrid(dim), newPlainGrid(dim)
		case row == roundOver && col == roundOver:
			ours, theirs = newPlainGrid(dim), newPlainGrid(dim)
			continue
		}
		if _, err := fmt.Sscan(answer, &row, &col); err != nil || !ours.has(row, col) {
			t.Fatalf("answer %d, %q, is no tile", i+1, answer)
		}
		if ours[row][col] != 0 || kind != ownGrid && theirs[row][col] != 0 {
			t.Fatalf("answer %d, %q, is taken", i+1, answer)
		}
		ours[row][col] = 1
	}
}

// ---- The rules

func TestKnownWalks(t *testing.T) {
	for _, known := range []struct {
		header
		picks [][2]int
		want  walkResult
	}{
		{header{15, 1, 150}, nil, walkResult{firsts: 32, row: 10, col: 8, steps: 150}},
		{header{5, 1, 100}, [][2]int{{0, 0}, {2, 3}}, walkResult{firsts: 1, seconds: 5, row: -1, col: 1, steps: 18}},
		{
			header{25, 3, 100},
			[][2]int{{12, 12}, {12, 11}, {11, 12}, {13, 13}, {10, 11}, {0, 0}},
			walkResult{firsts: 1, seconds: 29, row: 12, col: 16, steps: 100},
		},
	} {
		p := known.opening()
		for _, pick := range known.picks {
			p.play(known.tile(pick[0], pick[1]))
		}
		if got := known.plain(&p.grid).walk(known.steps); got != known.want {
			t.Errorf("%v: the plain walk ends with %+v, want %+v", known.header, got, known.want)
		}
		if margin := newWalker(known.header).trace(&p, everyFork).margin; margin != known.want.margin() {
			t.Errorf("%v: the fast walk's margin is %d, want %d", known.header, margin, known.want.margin())
		}
	}
}

// A change that should alter no pick must leave this digest as it is. After one
// that should, and that has won its match, paste in the digest that the failure prints.
func TestPicksAndWorkArePinned(t *testing.T) {
	t.Parallel()
	const want = "ab0d9475d4a73c55"
	if runtime.GOARCH != "amd64" {
		t.Skip("fused multiply-adds round differently")
	}
	digest := fnv.New64a()
	for _, h := range []header{{25, 15, 100}, {35, 20, 200}, {12, 8, 300}, {4, 7, 30}} {
		s := shippedSearcher(h, 8000)
		for p := h.opening(); p.left > 0; {
			allowed := &budget{limit: 8000}
			pick := s.choose(&p, allowed).pick
			p.play(pick)
			fmt.Fprintln(digest, pick, allowed.spent)
		}
		planner, own := newPlanner(h), h.whiteGrid()
		for left := h.picks; left > 0; left-- {
			allowed := &budget{limit: 1000}
			pick := planner.choose(&own, left, allowed).picks[0]
			own.toggle(pick, first)
			fmt.Fprintln(digest, pick, allowed.spent)
		}
	}
	for left := 4; left <= 7; left++ { // with work enough for the solver's narrow passes
		eachPlayed(2, left, func(s *searcher, p *position) {
			allowed := &budget{limit: 400_000}
			fmt.Fprintln(digest, s.choose(p, allowed).estimate, allowed.spent)
		})
	}
	for _, h := range []header{{15, 20, 150}, {27, 18, 130}} { // the default player
		for _, kind := range []gridKind{ownGrid, sharedGrid} {
			for _, name := range []string{"loner", "random+4"} {
				rival, _ := builtIn(name, h, 1, 500)
				fmt.Fprintln(digest, untold(t, h, kind, rival, 3000))
			}
		}
	}
	if got := fmt.Sprintf("%x", digest.Sum64()); got != want {
		t.Errorf("the digest is %s, want %s", got, want)
	}
}

// ---- When the kind of grid is not known

// untold plays the default bot, as side B, against a rival.
func untold(t *testing.T, h header, kind gridKind, rival contestant, work int) game {
	t.Helper()
	ours := patient(t, toadant(fmt.Sprint("-work ", work)), h)
	g := record{header: h, kind: kind}.play(rival, ours.pick)
	if g.foul != nil {
		t.Fatal(g.foul)
	}
	return g
}

// Each rival opens in one way, and then searches the shared grid for its last picks, as we would with less work.
func TestUntoldItWinsOnBothKindsOfGrid(t *testing.T) {
	t.Parallel()
	wood, top := header{15, 20, 110}, header{27, 18, 130}
	for _, c := range []struct {
		header header
		kind   gridKind
		rivals string
	}{
		{wood, ownGrid, "loner random+1 loner+4 greedy+20"},
		{wood, sharedGrid, "greedy random loner random+1"},
		{top, ownGrid, "loner random+1 greedy+3"},
		{top, sharedGrid, "greedy random planner loner+1 planner+1 planner+3 random+7"},
	} {
		for _, name := range strings.Fields(c.rivals) {
			margin := 0
			for _, fewerSteps := range []int{0, 7} {
				h := c.header
				h.steps -= fewerSteps
				rival, _ := builtIn(name, h, 1, 100)
				margin += untold(t, h, c.kind, rival, 3000).margin(sideB)
			}
			if margin <= 0 {
				t.Errorf("on the %s grid of %v the margin against %s is %d", c.kind, c.header, name, margin)
			}
		}
	}
}

func TestTwoCopiesBothFindTheBestPlan(t *testing.T) {
	t.Parallel()
	h := header{15, 20, 150}
	twin := patient(t, toadant("-work 20000"), h)
	if g := untold(t, h, ownGrid, twin.pick, 20_000); g.scores != [2]int{188, 188} {
		t.Errorf("the scores are %v", g.scores)
	}
}

func TestACloseSharedGamePaysNothingForTheDoubt(t *testing.T) {
	t.Parallel()
	for _, h := range []header{{29, 15, 140}, {20, 15, 120}} {
		play := func(grid string) game { // it opens, before any pick has told it anything
			ours := patient(t, toadant("-work 2000 -grid "+grid), h)
			return playShared(h, ours.pick, searching(h, learnedModel(), 2000, 5))
		}
		if told, untold := play("shared"), play("auto"); told.String() != untold.String() {
			t.Errorf("told it plays\n%v\nand untold\n%v", told, untold)
		}
	}
}

func TestWhatTheSharedGameCanAfford(t *testing.T) {
	const best, otherRound = 40, -25
	h := header{25, 2, 100}
	early, last := round{header: h, seat: second}, round{header: h, seat: second, ours: []tile{20}}
	for _, c := range []struct {
		round  round
		belief belief
		other  standing
		best   float32
		want   float32
	}{
		{early, 1, standing{margin: otherRound}, best, safeMargin - otherRound},
		{early, 1, standing{margin: otherRound}, 20, 20},
		{early, -1, standing{margin: otherRound}, best, slimMargin - otherRound},
		{early, -1, standing{margin: otherRound}, 20, 20 - mostSacrifice},
		{early, -1, standing{margin: otherRound, played: true, heeded: true}, 20, 20},
		{last, -1, standing{margin: otherRound}, best, slimMargin - otherRound},
		{last, 1, standing{margin: otherRound, played: true}, best, 1 - otherRound},
		{last, -1, standing{margin: otherRound, played: true}, 26, 26},
	} {
		player := sharedFirst{belief: c.belief, rounds: [2]standing{c.other}}
		if got := player.affordable(c.round, c.best); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

// After this opening 16 15 is worth about 6 tiles of the shared game, and no plan for an own grid needs it.
func TestAGiftIsTakenUnlessTheSharedGameIsWonWithoutIt(t *testing.T) {
	h := header{31, 23, 134}
	r := round{header: h, seat: second, theirs: []tile{h.tile(16, 13)}}
	for otherRound, takes := range map[float32]bool{-17: true, 10: false} {
		player := newSharedFirst(newPlanner(h), shippedSearcher(h, 20_000))
		player.belief = -100
		player.rounds[first.index()].margin = otherRound
		pick := player.search(r, &budget{limit: 20_000}).pick
		if takes != (pick == h.tile(16, 15)) || takes == contains(player.own.ours.best.needed(), pick) {
			t.Errorf("with %v from the other round it picks %s", otherRound, h.name(pick))
		}
	}
}

// A twin finds out what the own game wishes for, and what the free search picks.
func TestAFreePickThatServesTheOwnGameIsTakenWithNoSecondSearch(t *testing.T) {
	t.Parallel()
	dice, taken := newDice(1, 0), 0
	for i := 0; i < 100; i++ {
		h := header{25, 5, 30 + dice.Intn(30)}
		r := round{header: h, seat: first}
		for n := dice.Intn(6); n > 0; n-- {
			r = r.after(randomPick(r, dice))
		}
		unheeded := func() *sharedFirst {
			player := newSharedFirst(newPlanner(h), shippedSearcher(h, 3000))
			player.belief = -firmest
			return player
		}
		twin, p := unheeded(), r.position(sharedGrid)
		needed := &budget{limit: 3000}
		sets := twin.wishes(r, needed)
		free := twin.searcher.choose(&p, needed.portion(freePart)).pick
		if !contains(sets[0], free) {
			continue
		}
		taken++
		allowed := &budget{limit: 3000}
		if pick := unheeded().search(r, allowed).pick; pick != free || allowed.spent != needed.spent {
			t.Errorf("%v: it picks %s after %d walks, want %s", h, h.name(pick), allowed.spent, h.name(free))
		}
	}
	if taken == 0 {
		t.Error("no free pick is in the first wish")
	}
}

// On cramped grids the walk meets nearly every tile. A search that is limited to no tile would crash.
func TestAGoalWithNoPickPendingHasAKeeper(t *testing.T) {
	t.Parallel()
	dice := newDice(2, 0)
	for i := 0; i < 100; i++ {
		h := header{dim: 2 + dice.Intn(4), steps: dice.Intn(200)}
		h.picks = h.dim * h.dim / 2
		game := newOwnFirst(newPlanner(h), shippedSearcher(h, 1)).own
		game.margins = [2]int{dice.Intn(20), dice.Intn(20)}
		for r := (round{header: h, seat: first}); !r.over(); r = r.after(randomPick(r, dice)) {
			goal := game.aim(r, r.picksLeft(), 0, &budget{limit: 500})
			if !goal.isPending(r) && r.keepers(goal.gain, &budget{}) == nil {
				t.Fatalf("%+v: no pick keeps %+v", r, goal)
			}
		}
	}
}

func TestKeepersAreThePicksThatKeepAGain(t *testing.T) {
	h, dice := header{9, 6, 50}, newDice(1, 0)
	for r := (round{header: h, seat: first}); !r.over(); r = r.after(randomPick(r, dice)) {
		gain := 10 + dice.Intn(10)
		own := r.position(ownGrid)
		plain := h.plain(&own.grid)
		keepers := r.keepers(gain, &budget{})
		plain.eachPick(1, func(row, col int) {
			t.Helper()
			pick := h.tile(row, col)
			want := plain.walk(h.steps).firsts >= len(r.ours)+1+gain && !contains(r.theirs, pick)
			if contains(keepers, pick) != want {
				t.Fatalf("%+v: %d %d keeps a gain of %d: %t", r, row, col, gain, want)
			}
		})
	}
}

func TestAMarginFromRoundOneShortensThePlan(t *testing.T) {
	t.Parallel()
	h := header{15, 20, 150}
	for margin, most := range map[int]int{0: 20, 10: 15, 40: 4} {
		game := newOwnFirst(newPlanner(h), shippedSearcher(h, 1)).own
		game.margins[second.index()] = margin
		goal := game.aim(round{header: h, seat: first}, h.picks, 0, &budget{limit: 40_000})
		if len(goal.plan.needed()) > most || h.picks+goal.plan.gain < min(94, 95-margin) {
			t.Errorf("with a margin of %d the goal is %+v", margin, goal)
		}
	}
}

// behindOnOwnGrids has one pick left, after one that was wasted. The opponent has followed the best plan.
func behindOnOwnGrids(h header) round {
	blank := h.whiteGrid()
	best := newPlanner(h).choose(&blank, h.picks, &budget{})
	return round{header: h, seat: second, ours: []tile{h.tile(0, 0)}, theirs: best.picks}
}

func (r round) ownMarginAfter(pick tile) int {
	return r.with(pick).score(ownGrid) - r.turned().score(ownGrid)
}

func TestALastPickIsSearchedAndItsRoundRememberedThoughThePlanNeedsIt(t *testing.T) {
	h := header{woodDim, 2, 40}
	r, player := behindOnOwnGrids(h), newOwnFirst(newPlanner(h), shippedSearcher(h, 1000))
	pick, outlook := player.choose(r, &budget{limit: 20_000})
	if !strings.HasSuffix(outlook, "(exact) on a shared grid") {
		t.Errorf("the last pick is not searched, as it expects %s", outlook)
	}
	if want := [2]int{0, r.ownMarginAfter(pick)}; player.own.margins != want || want[1] == 0 {
		t.Errorf("it remembers the margins %v, want %v", player.own.margins, want)
	}
}

func TestTheEndOfARoundIsRememberedForBothKindsOfGrid(t *testing.T) {
	h := header{25, 2, 40}
	for b, heeded := range map[belief]bool{firmest: true, -firmest: false} {
		r, player := behindOnOwnGrids(h), newSharedFirst(newPlanner(h), shippedSearcher(h, 1000))
		if opener, other := player.rounds[0].margin, player.rounds[1].margin; opener >= 0 || other != -opener {
			t.Errorf("before the game it expects %v of the round that it opens, and %v of the other", opener, other)
		}
		player.belief = b
		pick, _ := player.choose(r, &budget{limit: 20_000})
		want := standing{margin: float32(h.plainWorth(r.position(sharedGrid), pick)), played: true, heeded: heeded}
		if got := player.rounds[second.index()]; got != want {
			t.Errorf("of the shared grid it remembers %+v, want %+v", got, want)
		}
		if want := [2]int{0, r.ownMarginAfter(pick)}; player.own.margins != want || want[1] == 0 {
			t.Errorf("of own grids it remembers %v, want %v", player.own.margins, want)
		}
	}
}

// Both players have wasted all their picks so far, and we have the last.
func TestOnlyRoundOneIsToBeWonWithACushion(t *testing.T) {
	h := header{25, 2, 300}
	r := round{header: h, seat: second, ours: []tile{h.tile(0, 0)}, theirs: []tile{h.tile(0, 1), h.tile(0, 2)}}
	for played, least := range map[bool]int{false: 1 + cushion, true: 1} {
		player := newSharedFirst(newPlanner(h), shippedSearcher(h, 1))
		player.rounds[first.index()].played = played
		sets := player.wishes(r, &budget{limit: 50_000})
		for _, pick := range freeTiles(r) {
			margin := r.ownMarginAfter(pick)
			if contains(sets[0], pick) != (margin >= least) || contains(sets[1], pick) != (margin >= least-planSlack) {
				t.Fatalf("with the other round played: %t, the wishes misjudge a margin of %d", played, margin)
			}
		}
	}
}

func TestThePlanLeavesTheEndingToTheSearchButHasOnePickAtLeast(t *testing.T) {
	for _, c := range []struct {
		made    int // of 18 picks
		overall float32
		want    int
	}{
		{0, 0, 12}, {11, 0, 1}, {12, 0, 1}, {17, 0, 1},
		{0, safeMargin, 12}, {0, safeMargin + 1, 17}, {17, safeMargin + 1, 1},
	} {
		player := sharedFirst{overall: c.overall}
		if got := player.picksForPlan(round{header: header{25, 18, 100}, ours: make([]tile, c.made)}); got != c.want {
			t.Errorf("%+v: the plan gets %d picks", c, got)
		}
	}
}

func TestPicksShowWhetherTheOpponentHeedsOurs(t *testing.T) {
	t.Parallel()
	h := header{29, 12, 140}
	for name, want := range map[string]bool{"loner": false, "planner": false, "greedy+12": true, "random+5": true} {
		rival, _ := builtIn(name, h, 1, 2000)
		picks := playShared(h, searching(h, learnedModel(), 300, 1), rival).record
		s, b := shippedSearcher(h, 1), belief(firstBelief)
		for i := 0; i <= picks.perRound(); i += 2 {
			b = b.after(picks.round(sideA, i), s)
		}
		if (b > 0) != want || b < -firmest || b > firmest {
			t.Errorf("after a round against %s the belief is %v", name, b)
		}
	}
}

// mostTiles tries each white tile that the walk meets, but for those ruled out. Other picks go off the walk.
func (g plainGrid) mostTiles(steps, picks int, ruledOut plainGrid) int {
	most := g.walk(steps).firsts + picks
	for n := 0; n < steps && picks > 0; n++ {
		at := g.walk(n)
		if g.has(at.row, at.col) && g[at.row][at.col] == 0 && ruledOut[at.row][at.col] == 0 {
			g[at.row][at.col] = 1
			most = max(most, g.mostTiles(steps, picks-1, ruledOut))
			g[at.row][at.col] = 0
		}
	}
	return most
}

// A proven figure is the most that can be had before the pick, and can still be had after it.
func TestProvenFiguresHoldOnAPlainWalk(t *testing.T) {
	t.Parallel()
	dice, checked := newDice(1, 0), 0
	proven := regexp.MustCompile(`^(\d+) tiles on an own grid \(proven`)
	for i := 0; i < 50; i++ {
		h := header{woodDim, 3, 8 + dice.Intn(16)}
		player := newHedger(newPlanner(h), shippedSearcher(h, 3000))
		ours, theirs := newPlainGrid(h.dim), newPlainGrid(h.dim)
		for r := (round{header: h, seat: first}); !r.over(); {
			before := ours.mostTiles(h.steps, r.picksLeft(), theirs)
			pick, outlook := player.choose(r, &budget{limit: 3000})
			row, col := h.rowCol(pick)
			ours[row][col] = 1
			if found := proven.FindStringSubmatch(outlook); found != nil {
				checked++
				after := ours.mostTiles(h.steps, r.picksLeft()-1, theirs)
				if found[1] != fmt.Sprint(before) || after != before {
					t.Fatalf("%+v: it expects %s; %d could be had, and %d still can", r, outlook, before, after)
				}
			}
			r = r.after(pick)
			reply := randomPick(r, dice)
			row, col = h.rowCol(reply)
			theirs[row][col] = 1
			r = r.after(reply)
		}
	}
	if checked < 20 {
		t.Errorf("only %d figures are proven", checked)
	}
}

// ---- Own grids

func TestPlanEqualsBruteForce(t *testing.T) {
	t.Parallel()
	dice := newDice(3, 0)
	mostPicks := map[int]int{2: 2, 3: 4, 4: 8, 5: 4, 6: 3} // by dimension
	for i := 0; i < 100; i++ {
		h := header{dim: 2 + dice.Intn(5), steps: dice.Intn(50)}
		h.picks = 1 + dice.Intn(mostPicks[h.dim])
		g, made := h.whiteGrid(), dice.Intn(h.picks)
		for _, index := range dice.Perm(h.dim * h.dim)[:made] {
			g.toggle(h.tile(index/h.dim, index%h.dim), first)
		}
		want, wantProof := h.bestOwnScore(g, h.picks-made, h.tilesOf(&g, white)), optimalFromHere
		if made == 0 {
			wantProof = optimal
		}
		p := newPlanner(h)
		for left := h.picks - made; left > 0; left-- {
			best := p.choose(&g, left, &budget{})
			if g.at(best.picks[0]) != white || h.picks+best.gain != want || best.proof != wantProof {
				t.Fatalf("%v after %d picks: the plan is %+v, and %d tiles can be had", h, made, best, want)
			}
			g.toggle(best.picks[0], first)
		}
		if got := h.plain(&g).walk(h.steps).firsts; got != want {
			t.Errorf("%v after %d picks: scores %d, want %d", h, made, got, want)
		}
	}
}

func TestAPlanIsKeptOnlyWhileItHolds(t *testing.T) {
	h := header{9, 3, 40}
	p, g := newPlanner(h), h.whiteGrid()
	free := p.choose(&g, 3, &budget{})

	g.toggle(free.picks[1], first) // out of order
	allowed := new(budget)
	if kept := p.choose(&g, 2, allowed); kept.proof != optimal || allowed.spent > 0 {
		t.Errorf("a plan that holds costs %d walks", allowed.spent)
	}
	g.toggle(free.picks[2], second)
	if shy := p.choose(&g, 2, &budget{}); shy.gain >= free.gain || shy.proof != optimalIfShy {
		t.Errorf("a spoilt plan gives way to %+v", shy)
	}
	g.toggle(free.picks[2], second)
	if again := p.choose(&g, 2, &budget{}); again.gain != free.gain {
		t.Errorf("with its tile free again the plan is %+v", again)
	}
}

// Whatever a planner was asked before, its plan is legal and gains what it says, and no plan beats a proven one.
func TestPlansAndProofsHoldOverAnyRequests(t *testing.T) {
	t.Parallel()
	dice := newDice(4, 0)
	for i := 0; i < 60; i++ {
		h := header{3 + dice.Intn(3), 4, dice.Intn(80)}
		p := newPlanner(h)
		for r := (round{header: h, seat: first}); !r.over(); {
			picks := 1 + dice.Intn(min(3, r.picksLeft()))
			enough := dice.Intn(30)
			p.reach(enough, request{grid: r.shyGrid(), picks: picks}, &budget{})
			best := p.shorten(enough, &budget{})
			checkPlan(t, r, picks, best)

			pick := randomPick(r, dice)
			if len(best.picks) > 0 && dice.Intn(3) > 0 {
				pick = best.picks[0]
			}
			r = r.after(pick)
			r = r.after(randomPick(r, dice))
		}
	}
}

// checkPlan holds a plan for so many picks, which keeps off the opponent's tiles, to plain walks.
func checkPlan(t *testing.T, r round, picks int, p plan) {
	own := r.position(ownGrid)
	most := r.bestOwnScore(own.grid, picks, freeTiles(r))
	if p.proof != unproven && len(r.ours)+picks+p.gain != most || !isSubset(p.picks, freeTiles(r)) {
		t.Fatalf("%+v, %d picks: the plan is %+v, and %d tiles can be had", r, picks, p, most)
	}
	for _, pick := range p.picks {
		own.put(pick, first)
	}
	if got := r.plain(&own.grid).walk(r.steps).firsts; got != len(r.ours)+len(p.picks)+p.gain {
		t.Fatalf("%+v: the plan %+v scores %d", r, p, got)
	}
}

// mostPlainGain is that of a walk of up to so many steps, which finds a tile that it has not met as it likes.
func mostPlainGain(met map[[2]int]colour, a ant, steps int) (best int) {
	if steps == 0 {
		return 0
	}
	at := [2]int{a.row, a.col}
	was, known := met[at]
	for on, gain := range map[colour]int{white: 1, first: -1} {
		if !known || was == on {
			next, leaves := a.step(on)
			met[at] = leaves
			best = max(best, gain+mostPlainGain(met, next, steps-1))
		}
	}
	if known {
		met[at] = was
	} else {
		delete(met, at)
	}
	return best
}

func TestCeilingsAreTheMostThatAWalkGains(t *testing.T) {
	c, allowed := &newPlanner(header{}).ceilings, &budget{}
	c.raise(14, 1000, allowed)
	for steps := 0; steps <= 14; steps++ {
		if got, want := c.mostGain(steps), mostPlainGain(map[[2]int]colour{}, ant{colour: first}, steps); got != want {
			t.Errorf("%d steps gain %d at most, want %d", steps, got, want)
		}
	}
	c.raise(150, 1000, allowed)
	if len(c.bySteps) > 150 || allowed.spent > 20 {
		t.Errorf("%d walks prove %d ceilings, beyond their fuel", allowed.spent, len(c.bySteps))
	}
	c.raise(150, 40_000, allowed) // which is enough only if the shorter ones bound the search well
	if len(c.bySteps) != 151 {
		t.Errorf("%d walks prove %d ceilings, and leave %d of the fuel", allowed.spent, len(c.bySteps), c.fuel)
	}
}

// ---- A shared grid: choosing a pick

// shippedSearcher has the learned model, and memory for so much work.
func shippedSearcher(h header, work int) *searcher {
	return newSearcher(h, learnedModel(), 1, newMemory(work))
}

// eachPlayed calls f with a new searcher and the position with so many picks left,
// in each of a few short rounds of light self-play.
func eachPlayed(rounds, left int, f func(s *searcher, p *position)) {
	dice, m := rand.New(rand.NewSource(5)), learnedModel()
	for i := 0; i < rounds; i++ {
		h := topHeader(dice)
		s, p := newSearcher(h, m, 1, newMemory(300)), h.opening()
		for p.left > left {
			p.play(s.choose(&p, &budget{limit: 300}).pick)
		}
		f(newSearcher(h, m, 1, newMemory(10_000)), &p)
	}
}

// marginAfter is exact, for a position with two picks left.
func (s *searcher) marginAfter(p position, pick tile) int { return int(s.worth(p, pick, &budget{})) }

func TestMoreWorkBeatsLess(t *testing.T) {
	t.Parallel()
	const games = 30
	dice, m := newDice(6, 0), learnedModel()
	total := 0
	for i := 0; i < games; i++ {
		h := topHeader(dice)
		h.picks = 10
		total += playShared(h, searching(h, m, 16_000, 0), searching(h, m, 500, 0)).margin(sideA)
	}
	if total < 6*games {
		t.Errorf("32 times the work wins %d games by %d tiles in all", games, total)
	}
}

func TestSearchDoesNotAllocate(t *testing.T) {
	s, dice := shippedSearcher(header{31, 20, 150}, 20_000), newDice(4, 0)
	for _, picks := range []int{0, 21, 37, 39} {
		p, allowed := randomPosition(s.walker, picks, dice), new(budget)
		allocations := testing.AllocsPerRun(2, func() {
			*allowed = budget{limit: 20_000}
			s.choose(&p, allowed)
		})
		if allocations > 0 {
			t.Errorf("after %d picks: %v allocations", picks, allocations)
		}
	}
}

// A search that keeps to its work, in steps this small, keeps to a clock too. With two
// picks each the solver plays, and on the longest walks one position's pairs are more work than a turn has.
func TestSearchesStopWithTheBudget(t *testing.T) {
	const limit, overrun = 3000, 2000 // one visit scores up to three positions
	for _, h := range []header{{2, 2, 0}, {25, 15, 200}, {maxDim, 2, maxSteps}, {maxDim, 1800, maxSteps}} {
		s := shippedSearcher(h, limit)
		p := randomPosition(s.walker, 1, newDice(1, 0))
		shared, own := &budget{limit: limit}, &budget{limit: limit}
		pick := s.choose(&p, shared).pick
		planned := newPlanner(h).choose(&p.grid, h.picks, own).picks[0]
		if !p.allows(pick) || !p.allows(planned) || max(shared.spent, own.spent) > limit+overrun {
			t.Errorf("%v: picks %d and %d after %d and %d walks", h, pick, planned, shared.spent, own.spent)
		}
	}
}

func TestEstimatesCanBeTrue(t *testing.T) {
	wild := learnedModel()
	for s := range wild.net.output {
		wild.net.output[s][hiddenUnits] = float32(s%4*200 - 300)
	}
	for _, h := range []header{{5, 11, 2000}, {2, 2, 50}, {30, 5, 0}, {30, 5, 3}} {
		most := float32(min(h.dim*h.dim, h.steps))
		for _, m := range []model{learnedModel(), wild} {
			s := newSearcher(h, m, 1, newMemory(300))
			for p := h.opening(); p.left > 0; {
				best := s.choose(&p, &budget{limit: 300})
				if !near(best.margin, 0, most+0.01) {
					t.Errorf("%v, %d left: expects %v", h, p.left, best.margin)
				}
				p.play(best.pick)
			}
		}
	}
}

// ---- A shared grid: the tree search

func TestTreeFindsTheOnlySavingSpoiler(t *testing.T) {
	h, dice := header{25, 8, 100}, newDice(9, 0)
	s := shippedSearcher(h, 4000)
	cases, found := 0, 0
	for i := 0; i < 150; i++ {
		p := randomPosition(s.walker, 2*h.picks-2, dice)
		best, onWalk := int(s.endgame.solve(&p, &budget{}).margin), math.MinInt
		for _, pick := range s.walker.options(&p) {
			onWalk = max(onWalk, s.marginAfter(p, pick))
		}
		if onWalk == best {
			continue
		}
		cases++
		if pick := s.tree.search(&p, math.MaxInt, &budget{limit: 4000}).pick; s.marginAfter(p, pick) == best {
			found++
		}
	}
	if cases < 5 || found < cases*4/5 {
		t.Errorf("found the spoiler in %d of %d positions that need one", found, cases)
	}
}

func TestTreeSpendsItsBudgetAndKeepsItsWork(t *testing.T) {
	h := header{25, 10, 100}
	s, p := shippedSearcher(h, 20_000), h.opening()
	allowed := &budget{limit: 20_000}
	p.play(s.choose(&p, allowed).pick)
	if allowed.spent < allowed.limit {
		t.Errorf("spent %d of %d", allowed.spent, allowed.limit)
	}
	if root := s.tree.root(&p, allowed); root.visits < 20 {
		t.Errorf("the next turn starts with %v visits", root.visits)
	}
}

// A subtree is a node and all below it, wherever they lie in a tree's memory.
type subtree struct {
	node    node
	edges   []edge
	replies []subtree
}

func (t *tree) subtree(at int32) subtree {
	s := subtree{node: t.nodes[at]}
	for i, e := range t.edgesOf(&s.node) {
		if i < int(s.node.tried) {
			s.replies = append(s.replies, t.subtree(e.child))
		}
		e.child = 0
		s.edges = append(s.edges, e)
	}
	s.node.firstEdge = 0
	return s
}

func (s subtree) addKeys(to map[uint64]bool) {
	to[s.node.key] = true
	for _, reply := range s.replies {
		reply.addKeys(to)
	}
}

// searchedTurn has a tree that one turn on the clock has filled to a third, and the round two picks on.
func searchedTurn() (*searcher, round) {
	r := round{header: header{25, 10, 100}, seat: first}
	s := newSearcher(r.header, learnedModel(), 1, options{time: 2000 * timePerNode}.newMemory())
	p := r.opening()
	found := s.choose(&p, &budget{limit: 20_000})
	reply := s.tree.bestPick(&s.tree.nodes[edgeTo(found.pick, s.tree.edgesOf(found.root)).child])
	return s, r.after(found.pick).after(reply.pick)
}

func TestTheIndexLosesFewNodesOnTheClock(t *testing.T) {
	s, _ := searchedTurn()
	lost := 0
	for at, n := range s.tree.nodes {
		if int(*s.tree.slot(n.key)) != at {
			lost++
		}
	}
	if lost > len(s.tree.nodes)/20 {
		t.Errorf("it has lost %d of %d", lost, len(s.tree.nodes))
	}
}

func TestPruningKeepsJustWhatIsBelowThePosition(t *testing.T) {
	s, r := searchedTurn()
	p := r.position(sharedGrid)
	before := s.tree.subtree(s.tree.find(&p, &budget{}))
	s.tree.prune(&p, &budget{})
	if !reflect.DeepEqual(s.tree.subtree(s.tree.find(&p, &budget{})), before) {
		t.Error("the position's subtree has changed")
	}
	below := map[uint64]bool{}
	before.addKeys(below)
	if kept := len(s.tree.nodes); kept < 50 || kept != len(below) {
		t.Errorf("%d nodes are kept, and the subtree has %d", kept, len(below))
	}
}

func TestPruningNeedsNoMoreMemory(t *testing.T) {
	s, r := searchedTurn()
	p := r.position(sharedGrid)
	s.choose(&p, &budget{}) // which fills the tree
	s.tree.prune(&p, &budget{})
	if s.tree.hasRoom() {
		t.Errorf("%d nodes have moved, with no room to move to", len(s.tree.nodes))
	}
}

func TestTheSearcherPrunesAndFadesOnceATurn(t *testing.T) {
	s, r := searchedTurn()
	p, before := r.position(sharedGrid), len(s.tree.nodes)
	s.choose(&p, &budget{limit: 1})
	kept, notes := len(s.tree.nodes), s.histories.of(first).all.weight
	if kept < 50 || kept >= before {
		t.Errorf("%d of %d nodes are kept", kept, before)
	}
	limited := p.limitedTo(s.forks(&p)[:1])
	s.choose(&limited, &budget{limit: 1})
	if len(s.tree.nodes) < kept || s.histories.of(first).all.weight < notes {
		t.Errorf("a second search of the turn keeps %d of %d nodes, or fades the history", len(s.tree.nodes), kept)
	}
}

func TestANewTurnFadesBothPlayersHistories(t *testing.T) {
	s, r := searchedTurn()
	before := s.histories
	s.turnTo(r.position(sharedGrid), &budget{})
	for _, player := range []colour{first, second} {
		was, is := before.of(player).all.weight, s.histories.of(player).all.weight
		if was == 0 || is != was*historyKept {
			t.Errorf("the weight of player %d's notes goes from %v to %v", player, was, is)
		}
	}
}

func TestFullTreeEndsTheSearch(t *testing.T) {
	t.Parallel()
	h := header{7, 8, 20}
	s, p := shippedSearcher(h, 50_000), h.opening()
	room := cap(s.tree.nodes)
	if pick := s.choose(&p, &budget{}).pick; !p.allows(pick) || len(s.tree.nodes) != room {
		t.Errorf("picks %d with %d of %d nodes", pick, len(s.tree.nodes), room)
	}
}

func TestWorkThatTheTreeCannotHoldGetsAWarning(t *testing.T) {
	runWith("9 1 9\n0 0\n", "-work", "10000000").want(t, 0, 1, 0)
	runWith("9 1 9\n0 0\n", "-work", "10000001").wantOnStderr(t, "the tree is full")
}

// Every visit to a tree that holds the whole round is cheap, so there can be very many.
func TestVisitsStopWhereTheyCannotBeCounted(t *testing.T) {
	h := header{3, 3, 1}
	s, p := shippedSearcher(h, 20_000), h.opening()
	if root := s.choose(&p, &budget{limit: 20_000}).root; root.visits != float32(s.tree.visits+1) {
		t.Errorf("the root has %v of %d visits", root.visits, s.tree.visits)
	}
	s.tree.visits = maxVisits
	if counted := float32(s.tree.visits); s.tree.hasRoom() || counted+1 == counted {
		t.Errorf("the search goes on after %v visits", counted)
	}
	if best := s.choose(&p, &budget{limit: 1000}); s.tree.visits > 1000 || best.margin > 1 {
		t.Errorf("the next search has %d visits, and expects %v", s.tree.visits, best.margin)
	}
}

func TestNodesAreSharedByPositionAlone(t *testing.T) {
	h := header{25, 10, 100}
	tree, opening := shippedSearcher(h, 1000).tree, h.opening()
	nodeAfter := func(cols ...int) int32 {
		p := opening
		for _, col := range cols {
			p.play(h.tile(12, col))
		}
		return tree.find(&p, &budget{})
	}
	node := nodeAfter(10, 11, 12)
	if other := nodeAfter(12, 11, 10); other != node {
		t.Errorf("two orders of the same picks reach nodes %d and %d", node, other)
	}
	if nodeAfter(11, 10, 12) == node {
		t.Error("the same tiles in other colours reach the same node")
	}
	opening.left -= 2
	if nodeAfter(10, 11, 12) == node {
		t.Error("the same tiles with fewer picks to come reach the same node")
	}
}

func TestMoreEdgesBeginWithTheFirst(t *testing.T) {
	eachPlayed(3, 20, func(s *searcher, p *position) {
		static, all := s.evaluator.evaluate(p, &budget{}), s.proposed(p)
		few, count := s.proposer.propose(p, &static, firstEdges, nil, &budget{})
		if count != len(all) || !reflect.DeepEqual(few, all[:firstEdges]) {
			t.Errorf("the first of %d edges are %v, and of %d %v", count, few, len(all), all[:firstEdges])
		}
	})
}

// A node's value is the mean of its static value and its replies', and each of its visits is counted once.
func TestEveryNodeAddsUp(t *testing.T) {
	grown := 0
	eachPlayed(3, 20, func(s *searcher, p *position) {
		s.choose(p, &budget{limit: 30_000})
		for i := range s.tree.nodes {
			n := &s.tree.nodes[i]
			values, tiles := tally{}, map[tile]bool{}
			values.add(n.static.value, staticVisits)
			for _, e := range s.tree.edgesOf(n) {
				values.add(e.value, e.visits)
				tiles[e.tile] = true
			}
			if len(tiles) != int(n.edges) {
				t.Fatalf("node %d has %d edges to %d tiles", i, n.edges, len(tiles))
			}
			if n.visits != 1+values.weight-staticVisits || !near(n.value, values.sum/values.weight, 0.001) {
				t.Fatalf("node %d has %v after %v visits, and its parts come to %+v", i, n.value, n.visits, values)
			}
			if n.tried > firstEdges {
				grown++
			}
		}
	})
	if grown < 6 {
		t.Errorf("%d nodes have tried more than their first edges", grown)
	}
}

func TestALimitedTreeTriesOnlyItsTiles(t *testing.T) {
	eachPlayed(3, 20, func(s *searcher, p *position) {
		s.choose(p, &budget{limit: 3000})
		farOff := s.walker.header.tile(0, 5) // which no clue proposes
		for _, tiles := range [][]tile{{farOff}, s.walker.options(p)[3:9]} {
			limited := p.limitedTo(tiles)
			found := s.choose(&limited, &budget{limit: 3000})
			for _, e := range s.tree.edgesOf(found.root) {
				if !contains(tiles, e.tile) || int(found.root.edges) != len(tiles) {
					t.Fatalf("of %d edges one is to %d, where the limit is %v", found.root.edges, e.tile, tiles)
				}
			}
		}
	})
}

// BenchmarkNodes searches rounds as in play, up to the solver's picks.
func BenchmarkNodes(b *testing.B) {
	dice, m := rand.New(rand.NewSource(1)), learnedModel()
	nodes, start := 0, time.Now()
	for i := 0; i < b.N; i++ {
		h := topHeader(dice)
		s := newSearcher(h, m, 1, newMemory(50_000))
		for p := h.opening(); p.left > solveFrom; {
			allowed := &budget{limit: 50_000}
			s.turnTo(p, allowed)
			s.tree.root(&p, allowed) // which may empty the tree
			nodes -= len(s.tree.nodes)
			p.play(s.choose(&p, allowed).pick)
			nodes += len(s.tree.nodes)
		}
	}
	b.ReportMetric(float64(nodes)/time.Since(start).Seconds()/1000, "nodes/ms")
}

// ---- A shared grid: the endgame solver

// plainWorth is the margin of p's mover after a pick, by trying everything.
func (h header) plainWorth(p position, pick tile) int {
	p.play(pick)
	return -h.plain(&p.grid).minimax(h.steps, p.left)
}

func TestEndgameEqualsBruteForce(t *testing.T) {
	t.Parallel()
	dice := rand.New(rand.NewSource(2))
	largestDim := map[int]int{1: 11, 2: 10, 3: 6, 4: 4, 5: 3, 6: 3, 7: 3} // by picks left
	for i := 0; i < 80; i++ {
		left := 1 + i%solveFrom
		h := header{dim: 3 + dice.Intn(largestDim[left]-2), steps: dice.Intn(60)}
		h.picks = max(3+dice.Intn(2), (left+1)/2)
		s := shippedSearcher(h, 5000)
		p := randomPosition(s.walker, 2*h.picks-left, dice)
		want := h.plain(&p.grid).minimax(h.steps, left)
		best := s.choose(&p, &budget{})
		if kept := h.plainWorth(p, best.pick); !best.exact || int(best.margin) != want || kept != want {
			t.Errorf("%v, %d left: finds %+v and keeps %d, want %d", h, left, best.estimate, kept, want)
		}
	}
}

func TestALimitedSolveFindsTheBestOfItsTiles(t *testing.T) {
	t.Parallel()
	dice := newDice(2, 0)
	for i := 0; i < 60; i++ {
		left := 1 + i%4
		h := header{3 + dice.Intn(3), 4, dice.Intn(60)}
		s := shippedSearcher(h, 5000)
		p := randomPosition(s.walker, 2*h.picks-left, dice)
		free := s.choose(&p, &budget{}) // which the limited search must neither reuse nor spoil

		whites := h.tilesOf(&p.grid, white)
		tiles := []tile{whites[dice.Intn(len(whites))], whites[dice.Intn(len(whites))]}
		want := max(h.plainWorth(p, tiles[0]), h.plainWorth(p, tiles[1]))
		limited := p.limitedTo(tiles)
		best := s.choose(&limited, &budget{})
		kept := h.plainWorth(p, best.pick)
		if !contains(tiles, best.pick) || !best.exact || int(best.margin) != want || kept != want {
			t.Errorf("%v, %d left: of %v it finds %+v, want %d", h, left, tiles, best.estimate, want)
		}
		if again := s.choose(&p, &budget{}); again.margin != free.margin {
			t.Errorf("%v, %d left: the free margin goes from %v to %v", h, left, free.margin, again.margin)
		}
	}
}

// narrowMargin is the most that a first pass finds for the mover of p, up to a known margin.
func (e *endgame) narrowMargin(p *position, most int) int {
	e.allowed = &budget{}
	e.width = firstWidth
	for e.rootPickFor(p, most) == noTile {
		most--
	}
	return most
}

// With three picks left a pass has only its partners, its spoilers and its hopeful walks to go by.
func TestANarrowPassSeldomErrsWithThreePicksLeft(t *testing.T) {
	t.Parallel()
	errs := 0
	eachPlayed(60, 3, func(s *searcher, p *position) {
		exact := int(shippedSearcher(s.walker.header, 5000).choose(p, &budget{}).margin)
		if s.endgame.narrowMargin(p, exact+4) != exact {
			errs++
		}
	})
	if errs > 2 {
		t.Errorf("it errs in %d of 60 positions", errs)
	}
}

func TestTheTableKeepsBothBoundsButNoUnfinishedSearch(t *testing.T) {
	eachPlayed(5, 3, func(s *searcher, p *position) {
		e := s.endgame
		margin := shippedSearcher(s.walker.header, 1).endgame.narrowMargin(p, 60)
		e.width = firstWidth
		e.allowed = &budget{limit: 1}
		e.pickFor(p, margin)
		if again := e.narrowMargin(p, margin+1); again != margin {
			t.Errorf("after a search that was cut short the margin is %d, want %d", again, margin)
		}
		e.allowed = &budget{}
		if e.pickFor(p, margin-1) == noTile || e.pickFor(p, margin+2) != noTile || e.allowed.spent > 0 {
			t.Errorf("the bounds around %d are wrong, or cost %d walks", margin, e.allowed.spent)
		}
	})
}

// Any pick reaches the first of these targets, and none the second.
const easyTarget, hopelessTarget = -100, 100

// firstPass is the searcher's solver, ready for its narrowest pass with no limit on work.
func (s *searcher) firstPass() *endgame {
	s.endgame.allowed = &budget{}
	s.endgame.width = firstWidth
	return s.endgame
}

func TestTheFirstPickThatWorksEndsASearchAndIsRemembered(t *testing.T) {
	for left := 3; left <= 6; left++ {
		eachPlayed(1, left, func(s *searcher, p *position) {
			e, last := s.firstPass(), p.last
			pick := e.rootPickFor(p, easyTarget)
			killer, counter := e.killers[left], e.counters[left][last]
			if pick == noTile || killer != pick || counter != pick {
				t.Errorf("%d left: it picks %d, with the killer %d and the countermove %d", left, pick, killer, counter)
			}
		})
	}
}

func TestTheTablesPickIsTriedFirstThenTheCountermoveThenTheKiller(t *testing.T) {
	eachPlayed(1, 4, func(s *searcher, p *position) {
		e, last := s.firstPass(), p.last
		hint := s.walker.header.tile(0, 0)
		counter := s.walker.header.tile(0, 1)
		killer := s.walker.header.tile(0, 2)
		for _, c := range []struct{ hint, counter, want tile }{
			{hint, counter, hint}, {noTile, counter, counter}, {noTile, noTile, killer},
		} {
			p.last = last
			for slot := range e.table {
				e.table[slot] = lesson{key: p.key(), pick: c.hint}
			}
			e.counters[p.left][last] = c.counter
			e.killers[p.left] = killer
			if got := e.rootPickFor(p, easyTarget); got != c.want {
				t.Errorf("%+v: it picks %d", c, got)
			}
		}
	})
}

func TestAPassTriesItsWidthOfPicksAndTwiceThatWithFourLeft(t *testing.T) {
	for left, want := range map[int]int{4: 2 * firstWidth, 5: firstWidth, 6: firstWidth} {
		eachPlayed(1, left, func(s *searcher, p *position) {
			hopeless := &trial{position: p, target: hopelessTarget}
			s.firstPass().tryLikely(hopeless)
			if got := s.walker.header.count(&hopeless.tried, first); got != want {
				t.Errorf("with %d left it tries %d picks, want %d", left, got, want)
			}
		})
	}
}

func TestFavouritesAreRankedByTheirVisits(t *testing.T) {
	eachPlayed(5, 7, func(s *searcher, p *position) {
		ranked := s.firstPass().rank(p)
		if !sort.SliceIsSorted(ranked, func(i, j int) bool { return ranked[i].visits > ranked[j].visits }) {
			t.Errorf("they are ranked %+v", ranked)
		}
	})
}

// The first player's target is just out of reach, so every spoiler that is tried fails and shows another clincher.
func TestNoSpoilerIsTriedThatLeavesAKnownClincher(t *testing.T) {
	tried, onTheWalk := 0, 0
	eachPlayed(5, 2, func(s *searcher, p *position) {
		best := shippedSearcher(s.walker.header, 1000).choose(p, &budget{})
		e, failing := s.firstPass(), &trial{position: p, target: int(best.margin) + 1}
		e.trySpoilers(failing)
		tried += s.walker.header.count(&failing.tried, first)
		onTheWalk += len(e.spoilers)
	})
	if tried == 0 || tried > onTheWalk/2 {
		t.Errorf("it tries %d of the %d tiles on the first clinchers' walks", tried, onTheWalk)
	}
}

func TestOnlyANarrowPassGivesAHopelessWalkUp(t *testing.T) {
	eachPlayed(1, 1, func(s *searcher, p *position) {
		e, whole := s.firstPass(), len(s.forks(p))
		easy := len(e.traceOrGiveUp(p, easyTarget, everyFork).forks)
		hopeless := len(e.traceOrGiveUp(p, hopelessTarget, everyFork).forks)
		e.width = exactWidth
		exact := len(e.traceOrGiveUp(p, hopelessTarget, everyFork).forks)
		if easy != whole || exact != whole || hopeless >= whole {
			t.Errorf("of %d forks it meets %d, %d if hopeless, and %d if also exact", whole, easy, hopeless, exact)
		}
	})
}

func TestANarrowPassAimsOnlyAtMarginsThatAWalkCanGive(t *testing.T) {
	eachPlayed(8, 4, func(s *searcher, p *position) {
		h := s.walker.header
		if best := s.choose(p, &budget{limit: 30_000}); best.exact || (int(best.margin)+h.steps)%2 != 0 {
			t.Errorf("%v: it finds %+v", h, best.estimate)
		}
	})
}

func TestTheSolverLosesLessThanTheTreeInTheSameWork(t *testing.T) {
	t.Parallel()
	var bySolver, byTree float32
	eachPlayed(180, 5, func(s *searcher, p *position) {
		guess := s.tree.search(p, math.MaxInt, &budget{limit: 100_000}).pick
		solved := shippedSearcher(s.walker.header, 10_000).choose(p, &budget{limit: 100_000}).pick
		if solved != guess {
			bySolver += s.worth(*p, solved, &budget{limit: 50_000})
			byTree += s.worth(*p, guess, &budget{limit: 50_000})
		}
	})
	if bySolver < byTree+24 {
		t.Errorf("where they differ, the solver's picks come to %v tiles, and the tree's to %v", bySolver, byTree)
	}
}

func TestAnUnfinishedSolveIsNotExact(t *testing.T) {
	eachPlayed(1, 3, func(s *searcher, p *position) {
		cut := s.choose(p, &budget{limit: 500})
		whole := s.choose(p, &budget{})
		if cut.exact || !whole.exact {
			t.Errorf("cut short it gives %+v, and at leisure %+v", cut.estimate, whole.estimate)
		}
	})
}

// BenchmarkEndgames measures the solver with far less noise than whole games have. Each iteration plays the last
// picks of a round of self-play from both seats, at 50 ms a pick against 200. RIVAL may name another build with
// its time, as in RIVAL='./old -time 50ms' go test -run '^$' -bench Endgames -benchtime 150x.
func BenchmarkEndgames(b *testing.B) {
	rival := os.Getenv("RIVAL")
	if rival == "" {
		rival = toadant("-time 200ms")
	}
	margins := seededJobs(b.N, cores(), 1, func(dice *rand.Rand) float64 {
		h := topHeader(dice)
		good := searching(h, learnedModel(), 20_000, 0)
		opening := playShared(h, good, good).record.picks[:2*h.picks-solveFrom]
		g := playShared(h, advised(opening, toadant("-time 50ms")), advised(opening, rival))
		if g.foul != nil {
			b.Error(g.foul)
		}
		return float64(g.margin(sideA))
	})
	margin, interval := meanOf(margins)
	b.ReportMetric(margin, "tiles/pair")
	b.ReportMetric(interval, "±tiles/pair")
}

// advised keeps to an opening in each round, and then picks what a command's review says to pick next.
func advised(opening []tile, command string) contestant {
	return func(r round, _ gridKind) (tile, error) {
		var picks []tile
		for earlier := r; len(earlier.theirs) > 0; earlier = earlier.turned() {
			last := len(earlier.theirs) - 1
			picks = append([]tile{earlier.theirs[last]}, picks...)
			earlier.theirs = earlier.theirs[:last]
		}
		if len(picks) < len(opening) {
			return opening[len(picks)], nil
		}
		review := exec.Command("sh", "-c", fmt.Sprint(command, " -review -grid shared -from ", len(picks)+1))
		review.Stdin = strings.NewReader(record{header: r.header, picks: picks}.String())
		report, _ := review.Output() // a failure has no advice
		_, advice, _ := strings.Cut(string(report), "\nnext: ")
		var row, col int
		_, err := fmt.Sscanf(advice, "%s %d %d", new(string), &row, &col)
		return r.tile(row, col), err
	}
}

// ---- A shared grid: the solver's winning walks

// eachWithWins calls f with a few positions of five picks left, after a search for a target just out of reach.
func eachWithWins(f func(e *endgame, p *position, target int)) {
	eachPlayed(8, 5, func(s *searcher, p *position) {
		target := int(s.choose(p, &budget{limit: 60_000}).margin) + 2
		e := s.endgame
		e.allowed = &budget{}
		e.width = 32
		e.rootPickFor(p, target)
		f(e, p, target)
	})
}

// The lines are of tiles that the winning walks need, so that many walks come true and many are spoilt.
func TestAWinningWalksClincherIsTrueOnAnyLine(t *testing.T) {
	t.Parallel()
	dice, clinchers := newDice(3, 0), 0
	eachWithWins(func(e *endgame, p *position, target int) {
		w, h := e.wins, e.walker.header
		for i := 0; i < 500; i++ {
			line := *p
			for line.left > 1 {
				needs := w.used()[dice.Intn(len(w.used()))].wins[dice.Intn(pageWalks)].needs
				if pick := needs[line.mover().index()][dice.Intn(mostNeeds)]; line.allows(pick) {
					w.push(pick, line.mover())
					line.play(pick)
				}
			}
			if clincher := w.clincher(&line); clincher != noTile {
				clinchers++
				if margin := h.plainWorth(line, clincher); margin < target {
					t.Fatalf("%v: the clincher %s gives %d, not %d", h, h.name(clincher), margin, target)
				}
			}
			w.made = [2]int{}
		}
	})
	if clinchers < 100 {
		t.Errorf("only %d lines have a clincher", clinchers)
	}
}

func TestEveryWinningWalkIsRemembered(t *testing.T) {
	h := header{35, 1, 1000}
	s, p := shippedSearcher(h, 1), h.opening()
	e, forks := s.firstPass(), s.forks(&p)
	for _, clincher := range forks {
		e.learn(&p, clincher)
	}
	for i, clincher := range forks {
		if !e.wins.hasClincher(clincher) {
			t.Fatalf("walk %d of %d is forgotten", i+1, len(forks))
		}
	}
	if len(e.wins.used()) < 3 {
		t.Errorf("only %d pages are used", len(e.wins.used()))
	}
}

func TestAWalkWinsUpToItsMarginWhoeverIsToPick(t *testing.T) {
	eachPlayed(1, 1, func(s *searcher, p *position) {
		e, pick := s.firstPass(), s.forks(p)[0]
		margin := s.walker.header.plainWorth(*p, pick)
		e.learn(p, pick)
		for _, c := range []struct {
			left, target int
			wins         bool
		}{{1, margin, true}, {1, margin + 1, false}, {2, 1 - margin, true}, {2, -margin, false}} {
			e.wins.aim(&position{left: c.left}, c.target)
			if e.wins.hasClincher(pick) != c.wins {
				t.Errorf("%+v is not so of a walk with the margin %d", c, margin)
			}
		}
	})
}

func TestPartnersAreKnownInEitherOrderUntilTheyAreSpoilt(t *testing.T) {
	eachPlayed(1, 5, func(s *searcher, p *position) {
		e, w := s.firstPass(), s.endgame.wins
		early := s.forks(p)[0]
		e.suppose(p, early, second)
		forks := s.forks(p)
		spoiler, late := forks[0], forks[1]
		quiet := e.walker.header.tile(0, 0)
		e.learn(p, late)
		e.learn(p, late)
		e.retract(p, early, second)

		var votes [maxTiles]uint16
		w.vote(&votes)
		if w.added != 1 || w.clincher(p) != noTile || votes[early] != pairVotes || votes[late] != pairVotes {
			t.Errorf("%d walks, with %d and %d votes, or half a pair is a clincher", w.added, votes[early], votes[late])
		}
		if pick := e.elect(&trial{position: p}, nil); pick != early && pick != late {
			t.Errorf("with no favourites it elects %d, which is neither partner", pick)
		}
		e.suppose(p, late, second)
		e.suppose(p, quiet, first)
		if w.clincher(p) != early || !w.spoilsAll(spoiler) || !w.spoilsAll(early) || w.spoilsAll(quiet+1) {
			t.Error("the other order makes no clincher, or one with the wrong spoilers")
		}
		e.suppose(p, spoiler, first)
		if w.clincher(p) != noTile {
			t.Error("the clincher outlasts its spoiler")
		}
	})
}

// ---- A shared grid: history and the prior

func TestHistoryIsTheMeanGainOverOtherPicks(t *testing.T) {
	var h history
	h.note(8, mostNoted-6, 1)
	h.note(9, 100, 3) // which counts as mostNoted, 3 over the mean
	if got, want := h.gain(9), float32(3*3)/(3+historyDoubt); got != want || h.gain(8) != 0 || h.gain(10) != 0 {
		t.Errorf("the gain is %v, want %v", got, want)
	}
	h.fade(3)
	if !near(h.gain(9), 9*historyKept/(3*historyKept+historyDoubt), 1e-6) {
		t.Errorf("the gain fades to %v", h.gain(9))
	}
}

func TestACorrectionLearnsWhatRepliesAddAndLastsOneSearch(t *testing.T) {
	var h history
	var seen, half, other evaluation
	for i := range seen.keys {
		seen.keys[i] = uint16(i)
		half.keys[i] = uint16(2 * i)
		other.keys[i] = uint16(100 + i)
	}
	seen.plain = 10
	for i := 0; i < 200; i++ {
		h.correct(&seen, 99, 2) // which counts as mostNoted more
	}
	for static, want := range map[*evaluation]float32{&seen: mostNoted, &half: mostNoted / 2.0, &other: 0} {
		if got := h.correction(static); !near(got, want, 0.01) {
			t.Errorf("the threats %v get a correction of %v, want %v", static.keys, got, want)
		}
	}
	h.fade(1)
	if h.correction(&seen) != 0 {
		t.Errorf("a correction of %v outlasts its search", h.correction(&seen))
	}
}

// A pick far from every walk makes a position new to the tree, with the same threats.
func TestCorrectionsForeseeWhatASearchFinds(t *testing.T) {
	var plainMiss, correctedMiss float32
	eachPlayed(16, 20, func(s *searcher, p *position) {
		root := s.choose(p, &budget{limit: 10_000}).root
		for _, e := range s.tree.edgesOf(root)[:root.tried] {
			child := &s.tree.nodes[e.child]
			if child.visits < 16 {
				continue
			}
			twin := *p
			twin.play(e.tile)
			twin.put(s.walker.header.tile(0, 0), first)
			twin.put(s.walker.header.tile(0, 1), second)
			static := s.evaluator.evaluate(&twin, &budget{})
			plainMiss += (child.value - static.plain) * (child.value - static.plain)
			correctedMiss += (child.value - static.value) * (child.value - static.value)
		}
	})
	if correctedMiss >= 0.7*plainMiss {
		t.Errorf("the square errors sum to %v, and to %v without the corrections", correctedMiss, plainMiss)
	}
}

func TestTreeWritesTheHistoryThatOrdersPicks(t *testing.T) {
	var ofChosen, ofWorst float32
	eachPlayed(16, 20, func(s *searcher, p *position) {
		found := s.choose(p, &budget{limit: 10_000})
		tried := s.tree.edgesOf(found.root)[:found.root.tried]
		worst := tried[0]
		for _, e := range tried {
			if e.value < worst.value {
				worst = e
			}
		}
		ofChosen += s.histories.of(p.mover()).gain(found.pick)
		ofWorst += s.histories.of(p.mover()).gain(worst.tile)
	})
	if ofChosen < 1 || ofWorst > -1 {
		t.Errorf("the chosen picks' histories sum to %v, and the worst picks' to %v", ofChosen, ofWorst)
	}
}

func TestPriorsTakeInHistoryAsVisitsDouble(t *testing.T) {
	eachPlayed(1, 20, func(s *searcher, p *position) {
		root := s.tree.root(p, &budget{})
		last := s.tree.edgesOf(root)[root.edges-1].tile
		for root.visits <= 2*refreshFrom {
			if root.visits == refreshFrom+1 {
				s.histories.of(p.mover()).byTile[last] = tally{sum: 2e6, weight: 1e5}
			}
			s.tree.visit(root, p, &budget{})
			if prior := edgeTo(last, s.tree.edgesOf(root)).prior; (prior > 0.5) != (root.visits > 2*refreshFrom) {
				t.Fatalf("after %v visits the tile with the best history has a prior of %v", root.visits, prior)
			}
		}
	})
}

func TestTilesAroundTheLatestPickAreProposed(t *testing.T) {
	h := header{25, 5, 10} // the ant gets nowhere near the last row
	r := round{header: h, seat: second, ours: []tile{h.tile(24, 0)}, theirs: []tile{h.tile(24, 24), h.tile(24, 12)}}
	p := r.position(sharedGrid)
	var cols []int
	for _, e := range shippedSearcher(h, 1).proposed(&p) {
		if row, col := h.rowCol(e.tile); row == 24 {
			cols = append(cols, col)
		}
	}
	sort.Ints(cols)
	if !reflect.DeepEqual(cols, []int{10, 11, 13, 14}) {
		t.Errorf("the last row's picks are %v", cols)
	}
}

func TestPriorsFavourTheBestPicks(t *testing.T) {
	var ratios []float64 // of the best picks' priors to even ones
	eachPlayed(20, 2, func(s *searcher, p *position) {
		best, edges := int(s.choose(p, &budget{}).margin), s.proposed(p)
		var total, ofBest, bests float32
		for _, e := range edges {
			total += e.prior
			if s.marginAfter(*p, e.tile) == best {
				ofBest += e.prior
				bests++
			}
		}
		if !near(total, 1, 0.001) {
			t.Errorf("the priors sum to %v", total)
		}
		ratios = append(ratios, float64(ofBest/max(1, bests))*float64(len(edges)))
	})
	if ratio, _ := spreadOf(ratios); ratio < 5 {
		t.Errorf("the best picks are only %.1f times as likely as any", ratio)
	}
}

func TestATournamentSortsAnyNumberOfKeys(t *testing.T) {
	dice, keys := newDice(1, 0), new(tournament)
	for count := 5 * rowKeys; count > 0; count-- { // so the keys of the last one lie beyond
		want := dice.Perm(count)
		for i := range want {
			want[i] = 1 + want[i]<<20 + dice.Intn(1<<20-1)
			keys.keys[i] = uint32(want[i])
		}
		sort.Sort(sort.Reverse(sort.IntSlice(want)))
		keys.begin(count)
		for place, key := range want {
			if got := keys.next(); got != uint32(key) {
				t.Fatalf("of %d keys, %d is in place %d, want %d", count, got, place, key)
			}
		}
	}
}

func TestExpIsCloseAndFlatFarOut(t *testing.T) {
	const flatFrom = 72 * math.Ln2
	for x := -500.0; x <= 500; x += 0.7 {
		want := math.Exp(math.Max(-flatFrom, math.Min(x, flatFrom)))
		if ratio := float64(exp(float32(x))) / want; !(ratio > 0.99 && ratio < 1.07) {
			t.Fatalf("exp(%v) is %v times too large", x, ratio)
		}
	}
}

// The trainer lists the clues plainly. With a weight of its own for each kind, both must give every tile the same odds.
func TestOddsAreThoseOfThePlainClues(t *testing.T) {
	t.Parallel()
	dice, m := newDice(11, 0), learnedModel()
	for i := 0; i < 60; i++ {
		h := header{5 + dice.Intn(30), 8, 1 + dice.Intn(300)}
		s := newSearcher(h, m, 1, memory{})
		p := randomPosition(s.walker, dice.Intn(14), dice)
		weights := &m.net.prior[p.stage()]
		for kind := range weights {
			weights[kind] = int16(dice.Intn(201) - 100)
		}
		logits := map[tile]float32{}
		for _, c := range s.appendClues(nil, &p) {
			logits[c.tile] += float32(weights[c.kind]) * c.amount * clueScale / weightUnit
		}

		allowed := &budget{}
		static := s.evaluator.evaluate(&p, allowed)
		edges, _ := s.proposer.propose(&p, &static, maxTiles, nil, allowed)
		if len(edges) != len(logits) {
			t.Fatalf("%v: %d picks are proposed, and %d have clues", h, len(edges), len(logits))
		}
		for _, e := range edges {
			ratio := e.prior / edges[0].prior * exp(logits[edges[0].tile]) / exp(logits[e.tile])
			if !near(ratio, 1, 0.002) {
				t.Fatalf("%v: %s has %v times its odds", h, h.name(e.tile), ratio)
			}
		}
		forks := min(forksToScore(p.left), len(h.plain(&p.grid).forks(h.steps)))
		if walks := 2 + threatCount + forks; allowed.spent != walks {
			t.Errorf("%v: %d walks count as %d", h, walks, allowed.spent)
		}
	}
}

// ---- A shared grid: the evaluation

func TestValuesForetellTheEnding(t *testing.T) {
	t.Parallel()
	for _, left := range []int{3, 4} {
		var ofValues, ofPar float32 // square errors
		eachPlayed(25, left, func(s *searcher, p *position) {
			value := s.evaluator.evaluate(p, &budget{}).value
			par := float32(-p.mover().sign() * s.evaluator.yardstick.par)
			ending := s.choose(p, &budget{limit: 20_000}).margin
			ofValues += (value - ending) * (value - ending)
			ofPar += (par - ending) * (par - ending)
		})
		if ofValues > 0.75*ofPar {
			t.Errorf("%d left: the values' square error is %.0f, and par's %.0f", left, ofValues, ofPar)
		}
	}
}

func TestTheBonusRunsStraightBetweenItsThreePoints(t *testing.T) {
	s := settings{lateBonus: bonus{tempo: 6}, middleBonus: bonus{net: 9}, openingBonus: bonus{threats: 9}}
	for left, want := range map[int]bonus{
		2: {}, 5: {tempo: 3},
		8: {tempo: 6}, 11: {tempo: 4, net: 3},
		17: {net: 9}, 20: {net: 6, threats: 3},
		26: {threats: 9},
	} {
		if got := s.bonusAt(left); fmt.Sprintf("%.2f", got) != fmt.Sprintf("%.2f", want) {
			t.Errorf("with %d picks left the bonus is %+v, want %+v", left, got, want)
		}
	}
}

func TestTheBonusIsAddedToTheNetsValue(t *testing.T) {
	for _, left := range []int{4, 15, 28, 29} {
		eachPlayed(1, left, func(s *searcher, p *position) {
			h, forSecond := s.walker.header, -float32(p.mover().sign())
			secondsValue := func(b bonus) float32 {
				s.evaluator.net.bonuses[min(left, openingLeft)] = b
				return forSecond * s.evaluator.evaluate(p, &budget{}).value
			}
			base := secondsValue(bonus{})
			var top float32
			amounts := h.plainInputs(p)
			for _, amount := range amounts[threatInput:][:topThreats] {
				top += float32(amount/2-usualTop) / topThreats
			}
			overUsual := base - float32(h.steps/stepsPerPar) - usualOverPar
			for b, want := range map[bonus]float32{{tempo: 1}: forSecond, {net: 1}: overUsual, {threats: 1}: top} {
				if got := secondsValue(b) - base; !near(got, want, 0.001) {
					t.Errorf("%d left: %+v adds %v, want %v", left, b, got, want)
				}
			}
		})
	}
}

func TestForksAndThreatsAreScoredAgainstTheValue(t *testing.T) {
	const overPar, secondsValue = 7, 140/stepsPerPar + 7
	h, ahead := header{25, 1, 140}, new(net)
	p := h.opening()
	ahead.output[p.stage()][hiddenUnits] = overPar // whatever the inputs
	static := newSearcher(h, model{net: ahead}, 1, memory{}).evaluator.evaluate(&p, &budget{})
	if static.value != -secondsValue {
		t.Errorf("the value is %v", static.value)
	}
	for i, f := range h.plain(&p.grid).forks(h.steps)[:closeForks] {
		want := f.score - secondsValue
		if int(static.scores[i]) != want || i < firstThreats && static.threats[i].score() != want {
			t.Errorf("fork %d does not score %d in %+v", i, want, static)
		}
	}
}

func TestValuesAreScaledUpOnLongWalks(t *testing.T) {
	h := header{60, 2, 4 * usualSteps}
	s, p := newSearcher(h, model{net: new(net)}, 1, memory{}), h.opening()
	par := float32(math.Pow(4, 0.75)) * (usualSteps / stepsPerPar) // the second player's
	if got := s.evaluator.evaluate(&p, &budget{}).value; !near(got, -par, 0.01) {
		t.Errorf("the value is %v, want %v", got, -par)
	}
}

// A plainFork is a white tile as the ant first meets it.
type plainFork struct{ score, steps, lead, colour int }

// forks lists those of the walk, and of the two by two tiles in which it ends.
func (g plainGrid) forks(steps int) (forks []plainFork) {
	start, end := g.walk(0), g.walk(steps)
	met := map[[2]int]bool{}
	for n := 0; ; n++ {
		r := g.walk(n)
		inLastBlock := r.row/2 == end.row/2 && r.col/2 == end.col/2
		if !g.has(r.row, r.col) || n > steps && !inLastBlock {
			return forks
		}
		at := [2]int{r.row, r.col}
		if g[r.row][r.col] != 0 || met[at] {
			continue
		}
		met[at] = true
		f := plainFork{steps: n, lead: start.margin() - r.margin()}
		f.colour = g.walk(n+1).margin() - r.margin() // which it paints the tile
		g[r.row][r.col] = -1
		f.score = -g.walk(steps).margin()
		g[r.row][r.col] = 0
		forks = append(forks, f)
	}
}

// plainInputs is the twin of features: the amounts that the layout describes.
func (h header) plainInputs(p *position) (amounts [inputCount]int) {
	g, y := h.plain(&p.grid), h.yardstick()
	for i, t := range h.centre() {
		if c := p.grid.at(t); c == first || c == second {
			amounts[centreInput+2*i+c.index()] = inputUnit
		}
	}
	amounts[stageInput+p.stage()] = inputUnit
	amounts[leftInput] = min(p.left/2, mostLeft) - usualLeft
	amounts[stepsInput] = y.steps/4 - usualQuarter
	amounts[scaleInput] = int((y.scale - 1) * inputUnit)
	amounts[wallInput] = 2 * max(0, roomyDim-h.dim)

	forks := g.forks(h.steps)
	scores := []int{hopeless, hopeless}
	for i, f := range forks[:min(len(forks), seenForks)] {
		scores = append(scores, y.scaled(f.score)-y.par)
		sort.Sort(sort.Reverse(sort.IntSlice(scores)))
		copy(amounts[forkInput+i*forkInputs:], []int{
			scoreInput:    y.scaled(f.score) / 2,
			peakInput:     scores[0],
			runnerUpInput: scores[1] - usualRunnerUp,
			leadInput:     2 * y.scaled(f.lead),
			stepInput:     min(y.scaled(f.steps)-stepsPerFork*i, mostSteps) / 2,
			colourInput:   -f.colour * inputUnit / 2,
		})
	}

	type rank struct{ score, before int }
	var ranks []rank
	for i, f := range forks[:min(len(forks), forksToScore(p.left))] {
		ranks = append(ranks, rank{score: y.scaled(f.score) - y.par, before: i})
	}
	quiet := rank{score: hopeless, before: math.MaxInt}
	if len(forks) < earlyForks {
		quiet.score = y.scaled(1-g.walk(h.steps).margin()) - y.par
	}
	for i := 0; i < topThreats; i++ {
		ranks = append(ranks, quiet)
	}
	sort.SliceStable(ranks, func(i, j int) bool { return ranks[i].score > ranks[j].score })
	for i, r := range ranks[:topThreats] {
		lateness := sort.SearchInts([]int{0, 1, 3, 7, 15}, r.before)
		amounts[threatInput+i] = 2 * max(r.score, hopeless)
		amounts[latenessInput+i*latenesses+lateness] = inputUnit
	}
	return amounts
}

func TestFeaturesEqualThePlainOnes(t *testing.T) {
	t.Parallel()
	dice, longest := newDice(10, 0), []int{40, 200, 200, 700}
	for i := 0; i < 100; i++ {
		h := header{5 + dice.Intn(30), 2 + dice.Intn(10), dice.Intn(longest[i%4])}
		s := shippedSearcher(h, 1)
		p := randomPosition(s.walker, dice.Intn(2*h.picks-1), dice)
		var got [inputCount]int
		for _, in := range s.evaluator.features(&p, &budget{}).inputs {
			got[in.index] += int(in.amount)
		}
		for index, want := range h.plainInputs(&p) {
			if got[index] != want || max(want, -want) > mostAmount {
				t.Fatalf("%v, %d left: input %d is %d, want %d", h, p.left, index, got[index], want)
			}
		}
	}
}

// ---- A shared grid: the net

// mostAmount bounds every input of the net: the layout at most doubles what the yardstick has scaled.
const mostAmount = 2 * mostScaled

// plainModel has the shipped weights as they are.
func plainModel() model { return newModel(decodeWeights(learnedWeights), plainSettings()) }

// Every input pushes one unit as far as it can, up or down. The net is the shipped one, with its settings.
func TestNoPositionOverflowsAUnit(t *testing.T) {
	m, w := learnedModel(), parametersOf(decodeWeights(learnedWeights))
	for i := range w[:outputWeights] {
		w[i] = round32(weightUnit*w[i]*m.settings.inputFactor(i/hiddenUnits)) / weightUnit
	}
	for unit := 0; unit < hiddenUnits; unit++ {
		for _, way := range []float32{1, -1} {
			var sample netSample
			for index := 0; index < inputCount; index++ {
				push := input{index: uint16(index), amount: mostAmount}
				if index < leftInput {
					push.amount = inputUnit
				}
				if way*w.row(push)[unit] < 0 {
					push.amount = -push.amount
				}
				sample.inputs = append(sample.inputs, push)
			}
			sample.overPar = m.net.predict(sample.inputs, sample.stage)
			if w.valueLoss(sample, new(parameters)) > 1e-4 {
				t.Errorf("unit %d: the packed net's %v is off", unit, sample.overPar)
			}
		}
	}
}

func TestPackedNetEqualsThePlainOne(t *testing.T) {
	made, w := samplesOfOneGame()
	m, ignored := plainModel(), new(parameters)
	sm := &sampler{model: m}
	for i := range made.Rounds {
		for picks := range made.Rounds[i].Played[1:] {
			sample := sm.netSample(&made.Rounds[i], picks)
			sample.overPar = m.net.predict(sample.inputs, sample.stage)
			if loss := w.valueLoss(sample, ignored); loss > 1e-6 {
				t.Errorf("the packed net's %v is off by %v", sample.overPar, sqrt(loss))
			}
		}
	}
}

func TestPackedPriorEqualsThePlainOne(t *testing.T) {
	made, w := samplesOfOneGame()
	sm := &sampler{model: plainModel()}
	for i := range made.Analyses {
		given := &made.Analyses[i]
		s, p := sm.positionAfter(&given.Round, len(given.Round.Played))
		for _, l := range given.Labels {
			s.histories.of(p.mover()).byTile[l.Tile] = tally{sum: float32(l.History) / historyUnit * historyDoubt}
		}
		edges := s.proposed(&p)
		sample := sm.priorSample(given)
		sample.labels = nil
		for _, e := range edges {
			sample.labels = append(sample.labels, label{Tile: e.tile})
		}
		chosen := i % len(edges)
		sample.labels[chosen].Visits = 7
		want := -w.priorLoss(sample, new(parameters))
		if got := float32(math.Log(float64(edges[chosen].prior))); !near(got, want, 0.07) {
			t.Errorf("a prior's logarithm is %v, want %v", got, want)
		}
	}
}

// The effect is what a search makes of a few positions: their values, and the picks.
func TestEverySettingHasItsOwnEffect(t *testing.T) {
	t.Parallel()
	shipped := decodeWeights(learnedWeights)
	effectOf := func(s settings) (effect string) {
		h, dice := header{25, 15, 100}, newDice(1, 0)
		searcher := newSearcher(h, newModel(shipped, s), 1, newMemory(1000))
		for picks := 0; picks < 24; picks += 2 {
			p := randomPosition(searcher.walker, picks, dice)
			effect += fmt.Sprint(searcher.choose(&p, &budget{limit: 1000}).estimate)
		}
		return effect
	}
	plain, seen := effectOf(plainSettings()), map[string]int{}
	for i := range new(settings).dials() {
		s := plainSettings()
		dial := s.dials()[i].value
		*dial = 0.5 - *dial/10
		effect := effectOf(s)
		if other, found := seen[effect]; found || effect == plain {
			t.Errorf("dial %d does nothing, or the same as dial %d", i, other)
		}
		seen[effect] = i
	}
	if fields := strings.Count(fmt.Sprintf("%.1f", plainSettings()), "."); len(seen) != fields {
		t.Errorf("%d of %d settings have a dial", len(seen), fields)
	}
}

func TestWeightsMayBeIndented(t *testing.T) {
	if *decodeWeights(strings.ReplaceAll(learnedWeights, "\n", " \r\n\t  ")) != *decodeWeights(learnedWeights) {
		t.Error("white space changes the weights")
	}
}

// ---- A shared grid: the fast walk

func TestFastWalkEqualsPlainWalk(t *testing.T) {
	t.Parallel()
	dice, longest := newDice(1, 0), []int{8, 200, 200, maxSteps + 1}
	exits := 0
	for i := 0; i < 400; i++ {
		h := header{dim: 2 + i%(maxDim-1), steps: dice.Intn(longest[i%4])}
		h.picks = 1 + dice.Intn(min(h.dim*h.dim/2, 60))
		w := newWalker(h)
		p := randomPosition(w, dice.Intn(2*h.picks), dice)
		want := h.plain(&p.grid).walk(h.steps)
		if want.steps < h.steps {
			exits++
		}
		after, _ := h.walk(p.grid)
		firsts, seconds := h.count(&after, first), h.count(&after, second)
		if firsts != want.firsts || seconds != want.seconds {
			t.Fatalf("%v: walk leaves %d and %d tiles, want %+v", h, firsts, seconds, want)
		}
		if margin := w.trace(&p, everyFork).margin; margin != want.margin() {
			t.Fatalf("%v: trace gives %d, want %d", h, margin, want.margin())
		}
		checkLastPicks(t, w, p, dice)
	}
	if exits < 50 {
		t.Errorf("only %d ants left their grids", exits)
	}
}

// checkLastPicks holds every fork's score to a plain walk, and a sample of the tiles that are no forks.
func checkLastPicks(t *testing.T, w *walker, p position, dice *rand.Rand) {
	h, route := w.header, w.scoredForks(&p, everyFork, &budget{})
	scores := map[tile]int{}
	for _, f := range route.forks {
		scores[f.tile()] = f.score()
	}
	plain := h.plain(&p.grid)
	plain.eachPick(-1, func(row, col int) {
		got, isFork := scores[h.tile(row, col)]
		if !isFork && dice.Intn(h.dim*h.dim) > 100 {
			return
		}
		if !isFork {
			got = 1 - route.margin
		}
		if want := -plain.walk(h.steps).margin(); got != want {
			t.Fatalf("%v: picking %d %d scores %d, want %d", h, row, col, got, want)
		}
	})
}

// A walk that is given up scores too little to pass for a clincher, and any other scores what it would have.
func TestAHopefulWalkIsExactOrGivenUp(t *testing.T) {
	t.Parallel()
	dice, longest := newDice(2, 0), []int{30, 200, 200, maxSteps + 1}
	var kept, givenUp int
	for i := 0; i < 200; i++ {
		h := header{5 + dice.Intn(maxDim-4), 12, dice.Intn(longest[i%4])}
		w, least := newWalker(h), dice.Intn(10+h.steps/4)-10
		p := randomPosition(w, dice.Intn(2*h.picks), dice)
		whole := append([]fork(nil), w.scoredForks(&p, everyFork, &budget{}).forks...)
		route := w.traceHopefully(least, &p, everyFork)
		w.scoreForks(&p, route, route.forks, &budget{})
		for place, f := range route.forks {
			switch want := whole[place]; {
			case f == want:
				kept++
			case f.tile() == want.tile() && f.score() <= least+1:
				givenUp++
			default:
				t.Fatalf("%v: with %d to reach, fork %d scores %d, want %d", h, least, place, f.score(), want.score())
			}
		}
	}
	if kept < 1000 || givenUp < 1000 {
		t.Errorf("%d walks are kept, and %d given up", kept, givenUp)
	}
}

// midRound is more positions than the processor can learn the branches of.
func midRound(w *walker) (positions [256]position) {
	dice := newDice(1, 0)
	for i := range positions {
		positions[i] = randomPosition(w, w.header.picks, dice)
	}
	return positions
}

// BenchmarkWalk scores every fork of mid-round positions, as the search does. The
// time includes each walk's copy of the grid; the steps are those from its fork on.
func BenchmarkWalk(b *testing.B) {
	h := header{31, 20, 150}
	w := newWalker(h)
	positions := midRound(w)
	var steps [len(positions)]int
	for i, p := range positions {
		steps[i] = h.plain(&p.grid).walk(h.steps).steps
		route := w.trace(&p, everyFork)
		for _, f := range route.forks {
			after := p
			after.put(f.tile(), second)
			shared := h.steps - route.hops[f.hop()].stepsLeft()
			steps[i] += h.plain(&after.grid).walk(h.steps).steps - shared
		}
	}
	b.ResetTimer()
	start, walked := time.Now(), 0
	for i := 0; i < b.N; i++ {
		w.scoredForks(&positions[i%len(positions)], everyFork, &budget{})
		walked += steps[i%len(positions)]
	}
	b.ReportMetric(float64(time.Since(start))/float64(walked), "ns/step")
}

// BenchmarkRules is BenchmarkWalk's baseline: the walk that takes one step at a time.
func BenchmarkRules(b *testing.B) {
	h := header{31, 20, 150}
	positions := midRound(newWalker(h))
	b.ResetTimer()
	start := time.Now()
	for i := 0; i < b.N; i++ {
		h.walk(positions[i%len(positions)].grid)
	}
	b.ReportMetric(float64(time.Since(start))/float64(b.N*h.steps), "ns/step")
}

// ---- The review: records

// sampleRecord is a stored format: every release must read it as it stands here.
const sampleRecord = `# a game of one pick each
25 1 40
12 12
11 12
13 11
12 11
`

func reviewOf(record string, args ...string) result {
	return runWith(record, append([]string{"-review", "-work", "2000"}, args...)...)
}

func TestReviewOfTheSample(t *testing.T) {
	clean := reviewOf(sampleRecord)
	for _, want := range []string{
		lines("   1  A 12 12  margin -12 (exact); 12 14 is better by 4 (exact)"),
		lines("   2  B 11 12  margin -10 (exact); 12 11 is better by 2 (exact)"),
		lines(
			"         1 1 1 1           1 1 1 1",
			"     8 9 0 1 2 3       8 9 0 1 2 3",
			"   8 . . . . . .     8 . . b b . .",
			"   9 . . . . . .     9 . b . . b .",
			"  10 . . . . . .    10 b b b . . b",
			"  11 . . . . B .    11 b . b . . b",
			"  12 . . . . A .    12 . . . a . .",
			"round 1: A 1, B 11"),
		lines("round 2: A 0, B 8", "",
			"tiles given away by mistakes: A 22.0, B 4.0. "+
				"A loss within the search's noise of 1.5 tiles is left out, unless it is proven.",
			"costliest: round 2 pick 2, A 12 11, loses 18 (exact) against 12 13",
			"  A picked ?, and ! is better. On the right is the walk as it stood before either."),
		lines("  12 . . . ? . !    12 b b b . . b", "  13 . . . B . .    13 b b . . . b"),
		lines("  ? margin -8 (exact): A 12 11", "  ! margin +10 (exact): A 12 13",
			"  To search it for longer: toadant -review -only 2:2 -work 20000 # with the same input"),
		lines("  ? margin -12 (exact): A 12 12, B 12 11", "  ! margin -8 (exact): A 12 14, B 13 13"),
		"\ntotal: A 1, B 19; B wins\n",
	} {
		if clean.status != 0 || clean.stderr != "" || !strings.Contains(clean.stdout, want) {
			t.Errorf("want %q in %+v", want, clean)
		}
	}
	variants := savedVariants(sampleRecord)
	variants["zero-width spaces"] = strings.NewReplacer(" 1", "\u200B1", "\n", "\u200B\n\u200B\n").Replace(sampleRecord)
	variants["commas and slashes"] = strings.NewReplacer("25 1 40", "25/1/40", " 1", ", 1").Replace(sampleRecord)
	variants["header on three lines"] = strings.Replace(sampleRecord, " 1 ", "\n1\n# steps\n", 1)
	variants["remarks"] = strings.ReplaceAll(sampleRecord, "11\n", "11\t# caf\xe9\n")
	variants["a remark like a forfeit"] = strings.Replace(sampleRecord, "12 12", "12 12 # a forfeits nothing", 1)
	for name, input := range variants {
		if r := reviewOf(input); r != clean {
			t.Errorf("%s: got %+v", name, r)
		}
	}
}

func TestARecordsCommentsGiveTheGridAndThePlayers(t *testing.T) {
	const own = "^header 25 1 40; own grid: the record says so\nA margin"
	for comment, want := range map[string]string{
		"# the grid was own":                           own,
		"# The grid was OWN.":                          own,
		"#\u00a0the grid\u00a0was \u202fown":           own,
		"# A is Ann, and B is Bob Lee ":                `mistakes: A \("Ann"\) 22.0, B \("Bob Lee"\) 4`,
		"# A\u00a0is Ann, and\u00a0B is Bob":           `\nA is "Ann", and B is "Bob"\.\n`,
		`# toadant is B, and A is "./a, \x1b"`:         `\nA is "./a, \\x1b", and B is "toadant"\.\n`,
		`# toadant is a, and b is x`:                   `\nA is "toadant", and B is "x"\.\n`,
		`# A is "x"..., and B is "# the grid was own"`: `^header 25 1 40; shared grid.*\nA is "x", and B is "# the`,
	} {
		reviewOf(comment+"\n"+sampleRecord).wantMatch(t, 0, want)
	}
	reviewOf(strings.Replace(sampleRecord, "40\n", "40 # the grid was own\n", 1)).wantMatch(t, 0, own)
	reviewOf(sampleRecord+"# the grid was own").wantMatch(t, 0, own)
	reviewOf(sampleRecord+"# the grid was own", "-grid", "shared").wantMatch(t, 0, "; shared grid: -grid says so")
}

func TestARecordsForfeitEndsItsReview(t *testing.T) {
	for comment, cause := range map[string]string{
		"B forfeits: header 25/2/40, round 1, pick 2: it has quit": "it has quit",
		"b\u00a0forfeits : late":                                   "late",
		"B forfeits - late":                                        "late",
		"B forfeits.":                                              "",
	} {
		r := reviewOf("25 2 40\n12 12\n# " + comment + "\n# A is x, and B is y")
		r.wantMatch(t, 0, fmt.Sprintf(`\nforfeit: B, "y", failed at round 1 pick 2: %q\n$`, cause))
	}
}

func TestCommentsAreNotKept(t *testing.T) {
	input := strings.Repeat("#\n", 200_000) + "25 1 0\n"
	if allocated := allocatedBy(func() { reviewOf(input).wantMatch(t, 0, "\nnext: A") }); allocated > 12<<20 {
		t.Errorf("%d bytes of comments allocate %d", len(input), allocated)
	}
}

func TestARecordWithoutItsGrid(t *testing.T) {
	const unclear = "25 1 40\n0 0\n12 11\n12 11\n0 0\n"
	reviewOf("25 1 40\n12 12\n12 12\n").wantMatch(t, 0, "^header 25 1 40; own grid: both sides picked 12 12\n")
	reviewOf(unclear, "-grid", "own").wantMatch(t, 0, `\ntotal: A 26, B 2\d; `)
	reviewOf(unclear).wantMatch(t, 0, `\nThe grid is a guess.*: with -grid own it is A 26, B 2\d; \w.*\ntotal: A`)
}

func TestBadRecords(t *testing.T) {
	for _, c := range []struct{ input, message string }{
		{"# nothing\n", "the input is empty"},
		{"25 2 4 0\n", "the header is three integers"},
		{"25 1 4o\n12 12\n", `line 1: "25 1 4o": the header is three integers`},
		{"# a remark\n(25x1x40)\n", `line 2: "(25x1x40)": the header is three integers`},
		{"tt_x_ff\n", "square 4 is 'x'"},
		{sampleRecord + sampleRecord, `line 8: "25 1 40": a pick is two integers; if this is the header of a second`},
		{"25 2 40\n1 1\n1 1\n# the grid was shared", `line 3: "1 1": the tile is already taken, and the record says`},
		{"15 2 40\n1 1\n1 1\n1 1\n", `line 4: "1 1": the tile is already taken`},
		{"25 2 40\n#\n1 25\n", `line 3: "1 25": the tile is off the grid`},
		{"25 2 40\n1\n", "a pick is two integers"},
		{sampleRecord + "0 0\n", `line 7: "0 0": a pick too many: the game ended after 4; the answer to -2 -2 is no`},
		{sampleRecord + "B wins\n", `line 7: "B wins": the game has ended, and a remark needs a #`},
		{"\xff\xfe#\x00\n\x002\x00", "UTF-8"},
	} {
		r := reviewOf(c.input)
		r.want(t, 1, 0, 1)
		r.wantOnStderr(t, c.message)
	}
	for _, args := range []string{
		"-review -emit go", "-review -from 0", "-review -from 3:1", "-review -from 1:0", "-review -header 25/1",
		"-review a b -only 1", "-review -only 4 -from 1", "-from 2", "-only 1", "-header 25/1/40",
	} {
		runWith(sampleRecord, strings.Fields(args)...).want(t, 2, 0, 1)
	}
}

// ---- The review: replays

// replayOf writes a game's answers as the site would, with A in seat 1. An answer starts with its side.
func replayOf(answers []string, scores [2]int) string {
	frames := `{"agentId":-1,"view":"0"}`
	for _, a := range answers {
		stdout, _ := json.Marshal(a[1:])
		frames += fmt.Sprintf(`,{"agentId":%d,"stdout":%s}`, sideOf(a[:1]).other(), stdout)
	}
	agents := `{"index":1,"codingamer":{"pseudo":"ann\u001b\n"}},{"index":0,"arenaboss":{"nickname":"Boss"}}`
	bySeat := fmt.Sprintf("%d.0,%d.0", scores[sideB], scores[sideA])
	return fmt.Sprintf(`{"frames":[%s],"scores":[%s],"agents":[%s]}`, frames, bySeat, agents)
}

// answers has no answer to -2 -2.
func (r record) answers() (answers []string) {
	for i, t := range r.picks {
		answers = append(answers, fmt.Sprintf("%v%s\n", r.turn(i).side(), r.header.name(t)))
	}
	return answers
}

func inserted(answers []string, at int, more ...string) []string {
	return append(append(answers[:at:at], more...), answers[at:]...)
}

func TestReplaysReadAsTheirRecords(t *testing.T) {
	t.Parallel()
	h := header{27, 15, 120}
	g := playShared(h, greedy(h), searching(h, learnedModel(), 100, 0))
	g.record.names = [2]string{"ann\x1b\n", "Boss"}
	answers, flags := g.record.answers(), strings.Fields("-header 27/15/120 -grid shared -work 50 -from 57")
	plain := replayOf(answers, g.scores)
	clean := reviewOf(plain, flags...)
	site := fmt.Sprintf("site: A %d, B %d; agrees\ntotal: ", g.scores[sideA], g.scores[sideB])
	if want := strings.Replace(reviewOf(g.String(), flags...).stdout, "total: ", site, 1); clean.stdout != want {
		t.Errorf("the replay gives %+v, want %s", clean, want)
	}

	var indented bytes.Buffer
	json.Indent(&indented, []byte(plain), "", "\t")
	publicAPI := strings.NewReplacer("agentId", "agent", `"arenaboss":{"nickname":"Boss"}`, `"name":"Boss"`)
	animation := strings.Fields(strings.Repeat("B ", h.steps)) // frames that only move the ant
	animated := append(inserted(inserted(answers, 30, "A0 0\n"), 30, animation...), animation...)
	variants := savedVariants(indented.String())
	variants["seats with a point"] = strings.ReplaceAll(plain, `:1,`, `:1.0,`)
	variants["wrapped"] = `{"success":` + plain + "}"
	variants["wrapped twice"] = `{"success":{"gameResult":` + plain + "}}"
	variants["the public API's"] = `{"log":` + publicAPI.Replace(plain) + "}"
	variants["messages after the picks"] = strings.ReplaceAll(plain, `\n"},{"agentId`, ` depth 4\n"},{"agentId`)
	variants["ignored answer"] = replayOf(inserted(answers, 30, "A0 0\n"), g.scores)
	variants["ignored text, early"] = replayOf(inserted(answers, 29, "Agood game\n"), g.scores)
	variants["ignored nothing"] = replayOf(inserted(answers, 30, "A"), g.scores)
	variants["animated"] = replayOf(animated, g.scores)
	for name, input := range variants {
		if r := reviewOf(input, flags...); r != clean {
			t.Errorf("%s: got %+v", name, r)
		}
	}

	file := filepath.Join(t.TempDir(), "game.json")
	writeFile(t, file, plain)
	fileFirst, fileLast := reviewOf("", append([]string{file}, flags...)...), reviewOf("", append(flags, file)...)
	if fileFirst != fileLast || !strings.Contains(fileFirst.stdout, site) {
		t.Errorf("a file gives %+v", fileFirst)
	}
	ranked := reviewOf(replayOf(answers, [2]int{0, 1}), flags...)
	ranked.wantMatch(t, 0, `\nsite: A 0, B 1; differs .*header.*keep this replay\ntotal: `)
}

// readOnly reviews a replay, but judges none of its picks.
func readOnly(answers []string, scores [2]int) result {
	return reviewOf(replayOf(answers, scores), "-work", "1", "-from", "999")
}

func TestAReplayNeedsNoHeader(t *testing.T) {
	t.Parallel()
	for h, kind := range map[header]gridKind{{31, 16, 173}: sharedGrid, {15, 20, 75}: ownGrid, {25, 15, 110}: ownGrid} {
		rival := loner(h)
		if kind == sharedGrid {
			rival = searching(h, learnedModel(), 100, 0)
		}
		g := record{header: h, kind: kind}.play(greedy(h), rival)
		answers, one := g.record.answers(), g.record.tiles(sideA)
		alone := fmt.Sprintf(`header %d %d %d; %s grid.*inferred`, h.dim, h.picks, h.steps, kind)
		amongOthers := fmt.Sprintf(`Several .* %v \(%s\).*\nheader %d %d \d+; %s`, h, kind, h.dim, h.picks, kind)
		likeliest := "^(" + alone + "|" + amongOthers + ")(?s:.*)"
		counts := fmt.Sprintf("A %d, B %d", one[sideA], one[sideB])

		readOnly(answers, g.scores).wantMatch(t, 0, likeliest+`\nround 2: (?s:.*); agrees`)
		readOnly(answers[:2*h.picks], one).wantMatch(t, 0, likeliest+counts+`\n\nsite: .*agrees.*\ntotal: `+counts)
		readOnly(answers, [2]int{999, 0}).wantOnStderr(t, "no known league's gives its picks and the site's scores")
	}
}

func TestRanksAndAForfeitDoNotTellTheSteps(t *testing.T) {
	t.Parallel()
	h := header{31, 16, 173}
	answers := playShared(h, greedy(h), searching(h, learnedModel(), 100, 0)).record.answers()
	readOnly(answers, [2]int{0, 1}).wantMatch(t, 0, `^Several .*, and \d+ more\..*\nheader 31 16 150; shared`)

	// Nine picks tell the dimension only if they are all on the walk.
	onWalk := playShared(h, greedy(h), greedy(h)).record.answers()
	readOnly(onWalk[:9], [2]int{0, -1}).wantMatch(t, 0, `\nheader 31 15 150; shared(?s:.*)\nforfeit: B`)
}

func TestAGuessedHeaderIsNoFact(t *testing.T) {
	t.Parallel()
	h := header{25, 15, 132}
	g := playShared(h, greedy(h), greedy(h))
	flags := strings.Fields("-work 50 -from 59 -v")
	ranks := [2]int{clamp(0, g.margin(sideA), 1), clamp(0, g.margin(sideB), 1)}
	guess := reviewOf(replayOf(g.record.answers(), ranks), flags...).stdout
	if !strings.HasPrefix(guess, "Several") || regexp.MustCompile("exact|-header 25").MatchString(guess) {
		t.Errorf("got %s", guess)
	}

	scored := replayOf(g.record.answers(), g.scores)
	told := strings.Replace(scored, `"stdout"`, `"stderr":"header 25/15/132\n","stdout"`, 1)
	const fact = `^header 25 15 132; shared grid: the site's scores say so\n(?s:.*)\(exact\)(?s:.*); agrees\n`
	reviewOf(told, flags...).wantMatch(t, 0, fact)
	reviewOf(told, "-header", "25/15/130").
		wantOnStderr(t, "the replay's header is 25/15/132, and -header says 25/15/130")
}

func TestForfeitsInReplays(t *testing.T) {
	const roundOne, ann, boss = "A12 12|B11 12|A13 13|B14 14", `A, "ann\x1b\n", `, `B, "Boss", `
	const closing = "timed out at the turn of -2 -2, after "
	byA, byB := [2]int{-1, 0}, [2]int{0, -1}
	for _, c := range []struct {
		answers string
		scores  [2]int
		want    string
	}{
		{"A12 12|B11 12|A", byA, ann + "timed out at round 1 pick 3"},
		{"A12 12|B11 12|A", [2]int{0, 1}, ann + "timed out at round 1 pick 3"},
		{"A12 12", byB, boss + "timed out at round 1 pick 2"},
		{"A12 12", byA, ann + "timed out at round 1 pick 1"},
		{"A", byA, ann + "timed out at round 1 pick 1"},
		{"A12 12|B11 12", byB, boss + "timed out at round 1 pick 2"},
		{"A12 12|B11 12|A11 12", byA, ann + `answered "11 12" at round 1 pick 3: the tile is already taken; if each`},
		{"A12 12|B11 12|Aoops", [2]int{0, 2}, ann + `answered "oops" at round 1 pick 3: a pick is two integers`},
		{"A12 12|B11 12|A1", byA, ann + "timed out at round 1 pick 3"},
		{"A12 12|B11 12|A1\n", byA, ann + `answered "1" at round 1 pick 3: a pick is two integers`},
		{roundOne + "|B|B|A", byA, ann + closing + "round 1 pick 4"},
		{roundOne + "|A0 0", byA, ann + closing + "round 1 pick 4"},
		{"A12 12|B11 12|A13 13|A0 0", byA, ann + closing + "round 1 pick 3"},
		{roundOne + "|B", byB, boss + "timed out at round 2 pick 1"},
		{roundOne + "|A0 0|B1 1", byA, ann + "timed out at round 2 pick 2"},
		{roundOne + "|B1 1|A2 2|B3 3|A4 4", [2]int{-1, 9}, ann + "timed out at round 2 pick 4"},
	} {
		replay := replayOf(strings.Split(c.answers, "|"), c.scores)
		r := reviewOf(replay, "-header", "25/2/40", "-grid", "shared", "-work", "1")
		r.wantMatch(t, 0, regexp.QuoteMeta("\nforfeit: "+c.want))
	}

	unmarked := replayOf([]string{"A12 12", "B"}, [2]int{7, 5})
	tooltip := strings.Replace(unmarked, "{", `{"tooltips":["{\"text\":\"$0 timeout!\"}"],`, 1)
	reviewOf(tooltip, "-header", "25/2/40").
		wantMatch(t, 0, `^Several .*, 25/2/40 \(own\)\.(?s:.*)\nforfeit: `+boss+"timed out at round 1 pick 2\n")
	crash := strings.Replace(unmarked, `"stdout":""`, `"error":{"message":"index out of range"}`, 1)
	reviewOf(crash, "-header", "25/2/40").
		wantMatch(t, 0, "\nforfeit: "+boss+`failed at round 1 pick 2: "index out of range"\n`)
}

// What has been written when the time runs out may be half a pick, a tile that is taken, or a free one.
func TestATimeoutThatCutsAnAnswerShortIsNotBlamedOnIt(t *testing.T) {
	const replay = `{"frames":[{"agent":0,"stdout":"12 1"},{"agent":1,"stdout":"11 12"},{"agent":0,"stdout":%q}],` +
		`"scores":[-1,0],"tooltips":[{"text":"$0 timeout!"}]}`
	for _, written := range []string{"1", "12 ", "12 1", "13 1"} {
		reviewOf(fmt.Sprintf(replay, written), "-header", "25/15/120", "-work", "1").
			wantMatch(t, 0, "\nforfeit: A, unnamed, timed out at round 1 pick 3\n$")
	}
}

func TestReplaysThatAreRefused(t *testing.T) {
	replay := func(answers string, a, b int) string { return replayOf(strings.Split(answers, "|"), [2]int{a, b}) }
	const opening = "A12 12|B11 12"
	whole := replay(opening, 0, 0)
	for _, c := range []struct{ input, message string }{
		{replay("AMOVE 1|BWAIT|AWAIT", 0, 0), `another game: the answer "MOVE 1"`},
		{replay(opening+"|A99 1|B1 1", 0, 0), `A answered "99 1" at round 1 pick 3: the tile is off the grid`},
		{replay(opening+"|A25 1", 33, 41), `the header 25/2/40 does not fit the replay: A answered "25 1"`},
		{replay(opening+"|B1 1", 0, 0), `answer 3, "1 1", is out of turn`},
		{whole, "ends after 2 of 8 picks"},
		{replay(opening+"|A", 1, 0), "ends after 2 of 8 picks"},
		{replay(strings.Repeat("A1 1|", 8000)+"B", 0, 0), "more answers than any grid has room for"},
		{whole[:50], "cut off"},
		{`{"frames":[{"agentId":2}]}`, "more than two players"},
		{`{"scores":[1` + strings.Repeat("0", 3000) + "]}", `it has a JSON "number 1000`},
		{`{"frames":[{"stdout":7}]}`, `it has a JSON "number" where a replay has another kind`},
		{`{"status":"done","log":"game 1\nframe 1 agent 0\n  stdout: 12 12\n"}`, "download it with format=json"},
		{`{"success":{"log":"game 1"}}`, "download it with format=json"},
		{"game 1\nframe 1 agent 0\n  stdout: 12 12\n", "download it with format=json"},
		{strings.Replace(whole, "[0.0", "[null", 1), "lacks answers or two scores"},
		{strings.Replace(whole, "[0.0", "[0,0", 1), "lacks answers or two scores"},
		{`{"id":404,"message":"no such game"}`, "no such game"},
		{`{"scores":{"0":3,"1":-1},"errors":{"0":[],"1":["x"]}}`, "a referee's -l log"},
		{whole + "\n{}", "give each game a file"},
		{"<html>" + strings.Repeat(" .", maxLine), errNoGame.Error()},
		{"\x1f\x8b\x08\x00\xff", errNoGame.Error()},
		{" [\n" + whole + "]", errNoGame.Error()},
		{"Too Many Requests", errNoGame.Error()},
		{strings.Repeat(" ", maxReviewed+1), "over the limit of 16 MB"},
		{sampleRecord, "the record's header is 25/1/40, and -header says 25/2/40"},
	} {
		r := reviewOf(c.input, "-header", "25/2/40")
		r.want(t, 1, 0, 1)
		r.wantOnStderr(t, c.message)
		if len(r.stderr) > 250 {
			t.Errorf("a message has %d bytes", len(r.stderr))
		}
	}
	reviewOf("", "no such file").want(t, 1, 0, 1)
}

func TestLongListsInAReplayAreNotKept(t *testing.T) {
	for _, list := range []string{"agents", "frames", "tooltips"} {
		text := fmt.Sprintf(`{%q:[%s{}]}`, list, strings.Repeat("{},", 100_000))
		if allocated := allocatedBy(func() { parseReplay(text) }); allocated > 15*len(text) {
			t.Errorf("%d bytes of %s allocate %d", len(text), list, allocated)
		}
	}
}

// ---- The review: judging and reporting

// plainRound adds a round of picks near the centre to a record. It returns the first and the second player's tiles.
func (r *record) plainRound(dice *rand.Rand) (firsts, seconds int) {
	h := r.header
	ofFirst, ofSecond := newPlainGrid(h.dim), newPlainGrid(h.dim)
	pick := func(g plainGrid, colour int) {
		for {
			row, col := h.dim/2+int(2*dice.NormFloat64()), h.dim/2+int(2*dice.NormFloat64())
			if g.has(row, col) && g[row][col] == 0 {
				g[row][col] = colour
				r.picks = append(r.picks, h.tile(row, col))
				return
			}
		}
	}
	for i := 0; i < h.picks; i++ {
		pick(ofFirst, 1)
		if r.kind == ownGrid {
			pick(ofSecond, 1)
		} else {
			pick(ofFirst, -1)
		}
	}
	if r.kind == ownGrid {
		return ofFirst.walk(h.steps).firsts, ofSecond.walk(h.steps).firsts
	}
	return ofFirst.walk(h.steps).firsts, ofFirst.walk(h.steps).seconds
}

func TestReviewFindsThePlainScores(t *testing.T) {
	dice, kinds := newDice(7, 0), []gridKind{sharedGrid, ownGrid}
	for i := 0; i < 40; i++ {
		h := header{dim: 2 + dice.Intn(20), steps: dice.Intn(150)}
		h.picks = 1 + dice.Intn(min(h.dim*h.dim/2, 6))
		game := record{header: h, kind: kinds[i%2]}
		a1, b1 := game.plainRound(dice)
		b2, a2 := game.plainRound(dice)
		verdict := "draw"
		if a1+a2 > b1+b2 {
			verdict = "A wins"
		} else if a1+a2 < b1+b2 {
			verdict = "B wins"
		}
		const round = `margin \%+d \(exact\)[^\n]*\n\n.*\nround %d: A %d, B %d\n.*`
		want := "(?s)" + fmt.Sprintf(round, a1-b1, 1, a1, b1) + fmt.Sprintf(round, a2-b2, 2, a2, b2) +
			fmt.Sprintf(`\ntotal: A %d, B %d; %s\n$`, a1+a2, b1+b2, verdict)
		reviewOf(game.String(), "-grid", string(game.kind), "-work", "100", "-v").wantMatch(t, 0, want)
	}
}

func TestReviewFindsAPlantedMistake(t *testing.T) {
	t.Parallel()
	h := header{25, 8, 150}
	good := searching(h, learnedModel(), 20_000, 0)
	game := playShared(h, finishing(good, 1, idler), good).record
	game.picks = game.picks[:game.perRound()]
	reviewOf(game.String(), "-work", "10000").wantMatch(t, 0, `proven.\ncostliest: round 1 pick 15, A `)

	// On an own grid, a pick in the corner costs what the plan had from its best use.
	own := reviewOf("15 2 30\n0 0\n", "-work", "100000")
	own.wantMatch(t, 0, `costliest: round 1 pick 1, A 0 0, loses \d+ \(exact\)`)
	own.wantMatch(t, 0, `\? margin -\d+ \(exact\): A 0 0, A \d+ \d+\n`)
	own.wantMatch(t, 0, `\nnext: B \d+ \d+, score 20 \(exact\); or `)
}

func TestReviewListsNoNoise(t *testing.T) {
	t.Parallel()
	h := header{25, 20, 150}
	game, good := record{header: h}, searching(h, learnedModel(), 40_000, 0)
	for len(game.picks) < 20 {
		pick, _ := good(game.before(len(game.picks)), sharedGrid)
		game.picks = append(game.picks, pick)
	}
	r := reviewOf(game.String(), "-work", "5000")
	r.wantMatch(t, 0, `\nNo pick loses more than`)
	if strings.Contains(r.stdout, "  margin ") {
		t.Errorf("a pick within the noise is listed:\n%s", r.stdout)
	}
}

func TestOnePickIsJudgedAsInTheWholeReview(t *testing.T) {
	t.Parallel()
	h := header{25, 8, 150}
	game := playShared(h, searching(h, learnedModel(), 300, 0), greedy(h)).record
	game.picks = game.picks[:14]
	for _, kind := range []string{"shared", "own"} {
		whole := reviewOf(game.String(), "-work", "300", "-grid", kind, "-v").stdout
		for n := 1; n <= len(game.picks); n++ {
			alone := reviewOf(game.String(), "-work", "300", "-grid", kind, "-only", fmt.Sprint(n)).stdout
			listed := regexp.MustCompile(fmt.Sprintf(`\n%4d  [AB] .* is better by `, n)).MatchString(whole)
			if listed != strings.Contains(alone, ", loses ") {
				t.Errorf("pick %d alone gives\n%s\nand the whole review\n%s", n, alone, whole)
			}
		}
	}
}

func TestALossComparesLikeSearches(t *testing.T) {
	const played, better, reply, betterReply = 20, 21, 22, 23
	game := record{header: header{9, 2, 9}, picks: []tile{played, reply}}
	j := &sharedJudge{game: game, known: map[string]opinion{}}
	start := game.before(0)
	j.known[start.key()] = opinion{estimate: estimate{pick: better, margin: 10}}
	j.known[start.after(better).key()] = opinion{estimate: estimate{margin: -8}} // searched as the played pick is
	j.known[start.after(played).key()] = opinion{estimate: estimate{pick: betterReply, margin: -3, exact: true}}
	j.known[start.after(played).after(reply).key()] = opinion{estimate: estimate{margin: 7, exact: true}}
	want := []assessment{{
		index:   0,
		outlook: estimate{margin: 3, exact: true},
		better:  estimate{pick: better, margin: 5},
	}, {
		index:   1,
		outlook: estimate{margin: 7, exact: true},
		better:  estimate{pick: betterReply, margin: 4, exact: true},
	}}
	if got := j.assess([]int{0, 1}); !reflect.DeepEqual(got, want) || j.noise() != noiseSpreads*(10-8) {
		t.Errorf("got %+v with noise %v, want %+v", got, j.noise(), want)
	}
}

// The first search waits for a second to begin, so this ends only if two run at once.
func TestOneGameIsSearchedOnEveryCore(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	h := header{9, 1, 9}
	game := playShared(h, idler, idler).record
	meeting := make(chan struct{})
	var met [2]bool // by worker
	search := func(worker int, p position) opinion {
		if !met[worker] {
			met[worker] = true
			select {
			case meeting <- struct{}{}:
			case <-meeting:
			}
		}
		return opinion{estimate: estimate{exact: true}}
	}
	j := &sharedJudge{game: game, search: search, progress: io.Discard, known: map[string]opinion{}}
	j.assess([]int{0, 1, 2, 3})
	if met != [2]bool{true, true} {
		t.Errorf("the workers that search are %v", met)
	}
}

func TestReviewShowsProgress(t *testing.T) {
	var progress strings.Builder
	c := newConsole(options{work: 100}, time.Now, nil, io.Discard, io.Discard)
	game := reading{record: playShared(header{9, 2, 9}, idler, idler).record, ended: true}
	_, err := newReport(c, game, question{}, &progress)
	if err != nil || !strings.Contains(progress.String(), "4 of 4") {
		t.Errorf("got %q, error %v", &progress, err)
	}
}

func TestOwnGridLossesAddUpToWhatASideIsShort(t *testing.T) {
	t.Parallel()
	for _, h := range []header{{29, 23, 166}, {15, 20, 75}, {5, 6, 90}} {
		random, _ := builtIn("random", h, 1, 0)
		g := record{header: h, kind: ownGrid}.play(random, loner(h))
		text := reviewOf(g.String(), "-work", "300").stdout
		var ofA, ofB int
		for _, short := range regexp.MustCompile(`A is (\d+) short, and B (\d+)\n`).FindAllStringSubmatch(text, 2) {
			ofA += integers(short[1])[0]
			ofB += integers(short[2])[0]
		}
		if want := fmt.Sprintf(" by mistakes: A %d.0, B %d.0, ", ofA, ofB); !strings.Contains(text, want) {
			t.Errorf("want %q in\n%s", want, text)
		}
	}
}

func TestAPlanThatIsFollowedIsMadeOnce(t *testing.T) {
	h := header{25, 15, 120}
	blank := h.whiteGrid()
	game := record{header: h, kind: ownGrid}
	for _, pick := range newPlanner(h).choose(&blank, h.picks, &budget{limit: 500}).picks {
		game.picks = append(game.picks, pick, pick)
	}
	searches := 0
	j := &ownJudge{game: game, budget: func() *budget {
		searches++
		return &budget{limit: 500}
	}}
	indices, _ := question{}.picks(game)
	j.assess(indices)
	if searches != 1 {
		t.Errorf("%d plans are made", searches)
	}
}

func TestAnOwnGridFigureIsExactOnlyIfItsPlansAre(t *testing.T) {
	const played, planned = 20, 21
	game := record{header: header{9, 2, 9}, picks: []tile{played}}
	for _, proofs := range [][2]proof{{optimal, unproven}, {unproven, optimal}, {unproven, unproven}} {
		j := ownJudge{game: game, pool: []outline{
			newOutline(nil, plan{picks: []tile{planned, 22}, gain: 7, proof: proofs[0]}),
			newOutline([]tile{played}, plan{picks: []tile{23}, gain: 4, proof: proofs[1]}),
		}}
		want := assessment{outlook: estimate{margin: -3}, better: estimate{pick: planned, margin: 3}}
		if got := j.assess([]int{0})[0]; got != want {
			t.Errorf("%v: got %+v, want %+v", proofs, got, want)
		}
	}
}

// The margin after a better pick is made from two figures, of which only one may be proven.
func TestExactMarginsOnOwnGridsEqualBruteForce(t *testing.T) {
	t.Parallel()
	reviewOf("6 2 200\n3 0\n2 1\n4 1\n", "-grid", "own", "-work", "300", "-only", "1:3").
		wantMatch(t, 0, `\n  ! margin (-7 \(exact\)|[-+]\d+\.\d): `)

	exact := regexp.MustCompile(`\n  [?!] margin (\S+) \(exact\): A (\d+ \d+)`)
	dice, checked := newDice(1, 0), 0
	for i := 0; i < 60; i++ {
		h := header{5 + dice.Intn(2), 2, 20 + dice.Intn(200)}
		game := record{header: h, kind: ownGrid}
		game.plainRound(dice)
		r := game.before(2).turned().position(ownGrid)
		ofB := h.bestOwnScore(r.grid, 1, h.tilesOf(&r.grid, white))
		text := reviewOf(game.String(), "-grid", "own", "-work", "300", "-only", "1:3").stdout
		for _, found := range exact.FindAllStringSubmatch(text, -1) {
			checked++
			pick := integers(found[2])
			ofA := game.before(2).with(h.tile(pick[0], pick[1])).score(ownGrid)
			if integers(found[1])[0] != ofA-ofB {
				t.Errorf("want a margin of %d after %s in\n%s", ofA-ofB, found[2], text)
			}
		}
	}
	if checked < 20 {
		t.Errorf("only %d margins are exact", checked)
	}
}

// Its time is held by what it allocates, which grows as fast.
func TestALongOwnGridGameIsJudgedWithoutCopyingEveryPlan(t *testing.T) {
	h := header{35, 100, 150}
	random, _ := builtIn("random", h, 1, 0)
	game := record{header: h, kind: ownGrid}.play(random, idler).String()
	allocated := allocatedBy(func() { reviewOf(game, "-work", "100").wantMatch(t, 0, "\ntotal: ") })
	if allocated > 40<<20 {
		t.Errorf("it allocates %d MB", allocated>>20)
	}
}

// For 13 picks both sides pass over 16 15, which is worth about 6 tiles to either.
func TestOneOmissionHasOneLineAndIsChargedOnce(t *testing.T) {
	t.Parallel()
	game := "31 23 134\n" + strings.ReplaceAll(
		"16 13,15 18,15 12,15 11,13 15,18 10,18 15,15 9,17 17,13 18,18 16,11 18,19 17,", ",", "\n")
	const charge = `by mistakes: A [5-7]\.\d, B [5-7]\.\d`
	r := reviewOf(game, "-work", "3000")
	r.wantMatch(t, 0, `opened by A\n.*16 15 is better .* 13 times, from pick 1 to 13, .*\n\n(?s:.*)`+charge)
	reviewOf("", folderOf(t, map[string]string{"game": game}), "-work", "3000").
		wantMatch(t, 0, charge+`(?s:.*)a game: [5-7]\.\d (?s:.*)a game: [5-7]\.\d `)
}

// B passes over 3 3 twice. The first time costs 4 tiles, and the second the round.
func TestAnOmissionsLineIsAtItsCostliestPick(t *testing.T) {
	r := reviewOf(lines("7 2 30", "2 4", "3 4", "3 5", "0 3"), "-grid", "shared", "-work", "300000")
	r.wantMatch(t, 0, `\n   1  A .*\n   3  A .*\n   4  B 0 3 .* by 20 \(exact\)\. .* once: B 20.0 at pick 4\n`)
	r.wantMatch(t, 0, `by mistakes: A 12.0, B 20.0\..*\ncostliest: round 1 pick 4, B 0 3, loses 20 `)
}

func TestNoLossIsHiddenBehindASmallerOne(t *testing.T) {
	t.Parallel()
	listed := regexp.MustCompile(`(?m)^ +\d+  ([AB]) .*? is better by (\d+(?:\.\d)?)`)
	summed := regexp.MustCompile(`by mistakes: A (\S+), B (\S+)\. .*\ncostliest: .* loses (\S+) `)
	tiles := func(figure string) (n float32) {
		fmt.Sscan(figure, &n)
		return n
	}
	dice, omissions := newDice(8, 0), 0
	for i := 0; i < 100; i++ {
		game := record{header: header{5 + dice.Intn(5), 2 + dice.Intn(3), 15 + dice.Intn(30)}, kind: sharedGrid}
		game.plainRound(dice)
		text := reviewOf(game.String(), "-grid", "shared", "-work", "1000", "-v").stdout
		omissions += strings.Count(text, "charged once")

		var largest [2]float32 // by side
		for _, found := range listed.FindAllStringSubmatch(text, -1) {
			who := sideOf(found[1])
			largest[who] = max(largest[who], tiles(found[2]))
		}
		sums := summed.FindStringSubmatch(text)
		if sums == nil {
			sums = make([]string, 4) // no mistake, so all are 0
		}
		ofA, ofB := tiles(sums[1]), tiles(sums[2])
		costliest := tiles(sums[3])
		if ofA < largest[sideA] || ofB < largest[sideB] || costliest != max(largest[sideA], largest[sideB]) {
			t.Fatalf("the largest losses are %v in\n%s", largest, text)
		}
	}
	if omissions < 10 {
		t.Errorf("only %d omissions have several picks", omissions)
	}
}

func TestAnOmissionGoesOnOnlyWhileItIsHandedBack(t *testing.T) {
	const x, y = 20, 21
	for _, c := range []struct {
		kind    gridKind
		passed  []tile    // by pick, in rounds of six
		losses  []float32 // where the noise is 4
		charged string
	}{
		{sharedGrid, []tile{x, x, x, x}, []float32{9, 8, 7, 6}, "[0 1]"},
		{sharedGrid, []tile{x, y, x, y}, []float32{9, 8, 7, 6}, "[0 1]"},
		{sharedGrid, []tile{x, x, x, x}, []float32{6, 3.5, 6, 5}, "[0 3]"},
		{sharedGrid, []tile{x, x, x, x}, []float32{5, 6, 9, 7}, "[2 3]"},
		{sharedGrid, []tile{x, x, x}, []float32{6, 3.5, 7}, "[2]"},
		{sharedGrid, []tile{x, x, x}, []float32{9, 0, 7}, "[0 2]"},
		{sharedGrid, []tile{y, y, y, y, x, x, x}, []float32{0, 0, 0, 0, 9, 8, 7}, "[4 5 6]"},
		{ownGrid, []tile{x, x, x, x}, []float32{9, 8, 7, 6}, "[0 1 2 3]"},
	} {
		r := report{game: reading{record: record{header: header{9, 3, 9}, kind: c.kind}}, noise: 4}
		for i, loss := range c.losses {
			better := estimate{pick: c.passed[i], margin: loss}
			r.assessments = append(r.assessments, assessment{index: i, better: better})
		}
		r.findOmissions()
		var charged []int
		for _, a := range r.mistakes() {
			charged = append(charged, a.index)
		}
		if fmt.Sprint(charged) != c.charged {
			t.Errorf("%+v: the picks charged are %v", c, charged)
		}
	}
}

func TestAnOwnGridRoundIsHeldAgainstTheBestPlan(t *testing.T) {
	reviewOf("5 1 4\n2 2\n0 0\n", "-grid", "own").
		wantMatch(t, 0, `round 1: A 3, B 5\nthe best plan has 5 tiles \(proven optimal\): A is 2 short, and B 0\n`)
}

func TestReviewSaysWhatToPickNext(t *testing.T) {
	const others = `, margin [-+][^;]+(; or \d+ \d+, margin [-+][^;]+){2}\nline: `
	opening := runWith("25 9 100\n-1 -1\n", "-work", "50000", "-grid", "shared").answers()[0]
	reviewOf("25 9 100", "-work", "50000").wantMatch(t, 0, "\nnext: A "+opening+others+"A "+opening+`, B \d+ \d+, A `)

	reply := runWith("25 1 40\n12 12\n", "-grid", "shared").answers()[0]
	last := reviewOf("25 1 40\n12 12")
	last.wantMatch(t, 0, `(?s)\n  12 [. ]*A.*\nnext: B `+reply+others+"B "+reply+"\n$")
	last.wantMatch(t, 0, `\nnext: B \d+ \d+, margin -12 \(exact\)(; or \d+ \d+, margin -1[0-2] \(exact\)){2}\n`) // A's

	reviewOf("25 1 40\n12 12\n11 12").wantMatch(t, 0, `(?s)\nround 1: .*\nnext: B `)
}

// A line that the search has proved is a way to the margin that it promises.
func TestLinesLeadToWhatIsExpected(t *testing.T) {
	t.Parallel()
	ending := regexp.MustCompile(`\nnext: A .*?(?:margin|score) (\S+) \(exact\).*\nline: (.*)\n$`)
	colours := map[byte]int{'A': 1, 'B': -1}
	for kind, h := range map[string]header{"shared": {7, 2, 30}, "own": {15, 20, 75}} {
		found := ending.FindStringSubmatch(reviewOf(h.String(), "-grid", kind, "-work", "500000").stdout)
		if found == nil {
			t.Fatalf("%s: no proven line", kind)
		}
		g := newPlainGrid(h.dim)
		for _, pick := range strings.Split(found[2], ", ") {
			at := integers(pick[1:])
			g[at[0]][at[1]] = colours[pick[0]]
		}
		if want := integers(found[1])[0]; g.walk(h.steps).margin() != want {
			t.Errorf("%s: %s leads to %+v, want %d", kind, found[2], g.walk(h.steps), want)
		}
	}
}

func TestReviewFromAPickGivesTheSameFigures(t *testing.T) {
	t.Parallel()
	h := header{25, 5, 100}
	game := playShared(h, greedy(h), idler).record.String()
	whole, late := reviewOf(game, "-v"), reviewOf(game, "-v", "-from", "round 2 pick 3")
	picks := regexp.MustCompile(`(?m)^ +\d+  [AB] .*?margin [^;\n]*`).FindAllString
	scores := regexp.MustCompile(`(?m)^(round|total).*`).FindAllString
	if !reflect.DeepEqual(picks(late.stdout, -1), picks(whole.stdout, -1)[12:]) ||
		!reflect.DeepEqual(scores(late.stdout, -1), scores(whole.stdout, -1)) {
		t.Errorf("the whole review is\n%s\nand from pick 13 it is\n%s", whole.stdout, late.stdout)
	}
	late.wantMatch(t, 0, "\n pick  3\n")
	for _, from := range []string{"13", "2:3", "2/3", "2.3"} {
		if r := reviewOf(game, "-v", "-from", from); r != late {
			t.Errorf("-from %s: got %+v", from, r)
		}
	}
	for flags, status := range map[string]int{"-from 21": 0, "-from 1:11": 1, "-only 21": 1} {
		r := reviewOf(game, strings.Fields(flags)...)
		if r.status != status || !strings.Contains(r.stderr, " is past the ") {
			t.Errorf("%s: got %+v", flags, r)
		}
	}
}

// runCommand runs one that a review has printed.
func runCommand(command string) string {
	out, _ := exec.Command("sh", "-c", toadant(strings.TrimPrefix(command, "toadant "))).Output()
	return string(out)
}

func TestTheCommandForOnePickRuns(t *testing.T) {
	longer := regexp.MustCompile(`To search it for longer: (toadant .* -time 2.5s .*)`)
	for _, name := range []string{"it's a game", "a\ttab, 100% \\n\n", "caf\xe9 \u202e!"} {
		file := filepath.Join(t.TempDir(), name)
		if os.WriteFile(file, []byte(sampleRecord), 0o644) != nil {
			continue // not every file system takes every name
		}
		r := runWith("", "-review", file)
		r.wantPrintable(t)
		alone := result{stdout: runCommand(longer.FindStringSubmatch(r.stdout)[1])}
		alone.wantMatch(t, 0, `it.\npick: round 2 pick 2, A 12 11, loses 18 (?s:.*): A 12 13\n$`)
	}
	reviewOf("25 1 40\n12 12\n12 11", "-only", "1:2").
		wantMatch(t, 0, "\npick: round 1 pick 2, B 12 11, is as good as any")
	reviewOf(sampleRecord, "-work", "3000000", "-seed", "7", "-grid", "shared").
		wantMatch(t, 0, "longer: toadant -review -only 2:2 -grid shared -seed 7 -work 10000000 #")
	full := reviewOf(sampleRecord, "-work", "20000000").stdout
	if strings.Contains(full, "longer") || !strings.Contains(full, "costliest") {
		t.Errorf("a search that fills the tree gives %s", full)
	}
}

func TestThePlotHasEachMarginOnItsRow(t *testing.T) {
	want := lines(
		"  -10 | * *******",
		"-10.5 |",
		"  -11 |          *",
		"-11.5 |  *",
		"  -12 |*",
		" pick  3         13")
	if got := plot([]float32{-12, -10, -11.4, -10, -10, -10, -10, -10, -10, -10, -11}, 3); got != want {
		t.Errorf("got\n%s", got)
	}
}

// FuzzReview wants a report that ends as the game does, or a message. The bytes are
// picks: they follow the text, or if that is empty they are the answers of a replay.
func FuzzReview(f *testing.F) {
	f.Add(sampleRecord, false, []byte{})
	f.Add(".\r\xdf", false, []byte{})
	f.Add("[\xc3\n\xc3", true, []byte{})
	f.Add("2,2,0", false, []byte{0, 0, 0, 1, 1, 0, 1, 1, 1, 1})
	f.Add("\uFEFF3/4/2000\r", true, []byte{1, 1, 1, 1, 2, 2, 9, 9})
	f.Add("", false, []byte{4, 4, 131, 4, 0, 0, 132, 4, 3, 3})
	f.Add(replayOf([]string{"A4 4\n", "B"}, [2]int{0, -1}), true, []byte{})
	f.Add(`{"log":`+replayOf([]string{"A4 4", "B3 3", "B", "Ax", "B1 1"}, [2]int{-1, 2})+"}", false, []byte{0})
	const ending = `\n(next: [AB] \d+ \d+, .*\nline: [AB] \d.*|` +
		`total: A \d+, B \d+; ([AB] wins|draw)|forfeit: [AB].*|  line: .*)\n$`
	f.Fuzz(func(t *testing.T, text string, own bool, picks []byte) {
		input, answers := text, []string(nil)
		for i := 0; i+1 < min(len(picks), 60); i += 2 {
			pick := fmt.Sprint(picks[i]%16, picks[i+1]%16)
			input += "\n" + pick
			answers = append(answers, side(picks[i]/128).String()+pick)
		}
		if text == "" {
			input = replayOf(answers, [2]int{len(picks)%3 - 1, 0})
		}
		args := []string{"-work", "50", "-grid", "shared"}
		if own {
			args = append(args, "-grid", "own")
		}
		if strings.HasPrefix(input, "{") && len(picks)%8 != 1 {
			args = append(args, "-header", "9/1/30")
		}
		r := reviewOf(input, args...)
		r.wantPrintable(t)
		switch {
		case strings.Contains(r.stdout, "NaN "):
			t.Fatalf("got %+v", r)
		case r.status == 0:
			r.wantMatch(t, 0, ending)
		default:
			r.wantMatch(t, 1, `^($|\[)`) // only boards are reviewed beside a bad one
			r.wantOnStderr(t, "toadant: ")
		}
	})
}

// ---- The review: many games

// folderOf has these files.
func folderOf(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		writeFile(t, filepath.Join(dir, name), text)
	}
	return dir
}

func TestAFolderIsTheSumOfItsGames(t *testing.T) {
	t.Parallel()
	files := map[string]string{
		"bad":     "25 2\nx",
		"board":   start,
		".hidden": "x",
		"quit":    "25 1 40\n12 12\n# A is cy, and B is ann\n# B forfeits",
	}
	var lost float32
	for i := 0; i < 5; i++ {
		h := header{25, 1, 30 + 7*i} // so short that every loss is proven, and so a mistake
		g := record{header: h, kind: sharedGrid, names: [2]string{"ann", "bob"}}.play(idler, greedy(h))
		files[fmt.Sprint("game ", i)] = g.String()
		_, losses, _ := strings.Cut(reviewOf(g.String()).stdout, " by mistakes: ")
		var ofAnn float32
		fmt.Sscanf(losses, `A ("ann") %f`, &ofAnn)
		lost += ofAnn
	}
	dir := folderOf(t, files)
	r := reviewOf("", dir)
	r.wantMatch(t, 1, `^".*bad": not reviewed: line 2: .*\n".*board": not reviewed: .*a board.*\n`)
	r.wantMatch(t, 1, `\n(".*game \d": 25/1/\d+, shared grid; A \d+, B \d+; "bob" wins; tiles given away .*\n){5}`)
	r.wantMatch(t, 1, `\n".*quit": .*forfeit: B, "ann"`)
	r.wantMatch(t, 1, `\n\n"ann": 6 games: won 0 \(0 by a forfeit\), drew 0, lost 5, forfeited 1, unfinished 0\n`)
	var mean float32
	_, summary, _ := strings.Cut(r.stdout, "tiles given away a game: ")
	fmt.Sscan(summary, &mean)
	if !near(mean, lost/6, 0.06) {
		t.Errorf("%v tiles in 6 games are %v a game", lost, mean)
	}
	r.wantMatch(t, 1, `"cy": 1 game: won 1 \(1 by a forfeit\).*\n.*\n`+
		` +as first player +4.0 +0.0 +0.0\n +as second player( +0.0){3}\n`)

	if strings.Count(r.stdout, "within the search's noise is left out") != 1 {
		t.Errorf("want one word of the noise in %s", r.stdout)
	}

	found := regexp.MustCompile(`costliest in a lost game: (.*)\n +(toadant .*)`).FindStringSubmatch(r.stdout)
	if out := runCommand(found[2]); !strings.Contains(out, "pick: "+found[1]+"\n") {
		t.Errorf("%s gives %s, want %s", found[2], out, found[1])
	}
	reviewOf("", filepath.Join(dir, "game 1"), filepath.Join(dir, "game 2")).wantMatch(t, 0, `"bob": 2 games`)
	reviewOf("", dir, "-from", "1:5").wantMatch(t, 1, `quit": not reviewed: round 1 pick 5 is past the round's end`)
}

func TestAGameCountsOnce(t *testing.T) {
	const named = "# A is ann, and B is bob\n" + sampleRecord
	copies := reviewOf("", folderOf(t, map[string]string{"1": named, "2": "# game 3 of its match\n" + named}))
	copies.wantMatch(t, 0, `2": a copy of ".*1", which counts once\n\n"ann": 1 game:`)

	selfPlay := reviewOf("", folderOf(t, map[string]string{"1": "# A is x, and B is x\n" + sampleRecord}))
	selfPlay.wantMatch(t, 0, `"x" as B wins(?s:.*)\n"x" as A: 1 game: won 0 (?s:.*)\n"x" as B: 1 game: won 1 `)
}

func TestOneOfAThingIsNoPlural(t *testing.T) {
	const onePick = "25 1 0\n0 0\n"
	for _, r := range []result{
		reviewOf("", folderOf(t, map[string]string{"game": onePick})),
		reviewOf(onePick, "-from", "2"),
		reviewOf(onePick, "-only", "2"),
		reviewOf(onePick + "0 0\n"),
		runWith(onePick, "-v", "-grid", "own"),
		runPatiently(t, "-arena", "greedy", "-work", "1", "-games", "1"),
		runPatiently(t, "-arena", "greedy", "-us", "true", "-games", "1"),
	} {
		said := r.stdout + r.stderr
		ones := regexp.MustCompile(` 1 (game|pick|tile|forfeit)s?`).FindAllString(said, -1)
		if ones == nil || strings.Contains(lines(ones...), "s\n") {
			t.Errorf("got %s", said)
		}
	}
}

func TestTheCostliestPicksAreThoseOfLostGamesFirst(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"lost":       "# A is ann, and B is bob\n25 1 40\n12 12\n12 11\n12 14\n12 12\n",
		"unfinished": "# A is ann, and B is cy\n25 1 140\n12 14\n12 12\n13 11\n",
		"won":        "# A is dee, and B is ann\n25 1 90\n0 0\n24 24\n12 12\n0 0\n",
	})
	text := reviewOf("", dir).stdout
	ofAnn := strings.Split(text[strings.Index(text, `"ann": 3 games`):], "\n\n")[0]
	losses := regexp.MustCompile(`costliest(.*?): .* loses (\d+)`).FindAllStringSubmatch(ofAnn, -1)
	first, last := losses[0], losses[len(losses)-1]
	isLost := func(label string) bool { return strings.HasSuffix(label, " in a lost game") }
	if !isLost(first[1]) || isLost(last[1]) || integers(first[2])[0] >= integers(last[2])[0] {
		t.Errorf("want a small loss of a lost game before a large one of another:\n%s", ofAnn)
	}
}

// Ann opens badly in 17 games, and has one larger mistake, with the last pick, in each of three.
func TestAFolderShowsAPlayersHabit(t *testing.T) {
	files := map[string]string{}
	for i := 0; i < 20; i++ {
		files[fmt.Sprint(i)] = fmt.Sprintf("# A is ann, and B is %d\n25 1 40\n12 12\n", i)
		if i < 3 {
			files[fmt.Sprint(i)] = fmt.Sprintf("# A is %d, and B is ann\n25 1 40\n13 11\n12 11\n", i)
		}
	}
	r := reviewOf("", folderOf(t, files))
	r.wantMatch(t, 0, `"ann": 20 games(.*\n){5}(  costliest: round 1 pick 2, .*\n.*\n){2}`+
		`  costliest of the table's largest cell: round 1 pick 1, A 12 12, .*\n.*\n\n`)
}

// careerOf has one game of rounds of six picks, in which these tiles are passed over with these losses. The noise is 4.
func careerOf(who side, passed []tile, losses []float32) *career {
	game := record{header: header{9, 3, 9}, kind: sharedGrid, picks: make([]tile, len(losses))}
	r := &report{game: reading{record: game}, noise: 4}
	for i, loss := range losses {
		r.assessments = append(r.assessments, assessment{index: i, better: estimate{pick: passed[i], margin: loss}})
	}
	r.findOmissions()
	c := new(career)
	c.add(r, who)
	return c
}

func TestATableSumsEveryLossBySeatAndThird(t *testing.T) {
	const x = 20
	for _, c := range []struct {
		passed   []tile
		losses   []float32
		ofA, ofB lossTable
	}{{
		passed: []tile{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11},
		losses: []float32{1, -2, 3, 4, 5, 6, 7, 8, 9, 10, 11},
		ofA:    lossTable{{1, 3, 5}, {8, 10, 0}},
		ofB:    lossTable{{7, 9, 11}, {-2, 4, 6}},
	}, { // the first five are one omission, in which B hands back less than the noise
		passed: []tile{x, x, x, x, x, 1},
		losses: []float32{6, 3.5, 7, 4, 6, 1},
		ofA:    lossTable{{0, 7, 0}},
		ofB:    lossTable{{}, {0, 4, 1}},
	}} {
		ofA, ofB := careerOf(sideA, c.passed, c.losses).lost, careerOf(sideB, c.passed, c.losses).lost
		if ofA != c.ofA || ofB != c.ofB {
			t.Errorf("%+v: got %v and %v", c, ofA, ofB)
		}
	}
}

func TestThreePicksAreListedThoughTheLargestCellHasNoMistake(t *testing.T) {
	c := careerOf(sideA, []tile{1, 2, 3, 4, 5, 6, 7, 8}, []float32{5, 0, 6, 0, 7, 0, 0, -0.01})
	c.lost[second.index()][2] = 30 // as from many games
	shown := result{stdout: c.String()}
	shown.wantMatch(t, 0, `as second player +0.0 +0.0 +30.0\n(  costliest: .*\n.*\n){3}$`)
}

// The weaker bot loses much of its margin in losses that are each within the noise.
func TestTwoPlayersTablesDifferByTheirMargin(t *testing.T) {
	t.Parallel()
	const games = 12
	files, margin := map[string]string{}, float32(0)
	for i := 0; i < games; i++ {
		h, m := topHeader(newDice(1, i)), learnedModel()
		empty := record{header: h, kind: sharedGrid, names: [2]string{"strong", "weak"}}
		g := empty.play(searching(h, m, 4000, 0), searching(h, m, 300, 0))
		files[fmt.Sprint(i)] = g.String()
		margin += float32(g.margin(sideA)) / games
	}
	r := reviewOf("", folderOf(t, files), "-work", "4000")
	var totals [2]float32
	for i, text := range strings.Split(r.stdout, "tiles given away a game: ")[1:] {
		fmt.Sscan(text, &totals[i])
	}
	if !near(totals[1]-totals[0], margin, margin/4) {
		t.Errorf("the margin is %v, and the tables come to %v", margin, totals)
	}
	r.wantMatch(t, 0, `by mistakes: (?s:.*)by all picks, (?s:.*)below 0 means that the player picked better`)
}

func TestAFolderMayHoldAnything(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"long name":    fmt.Sprintf("# A is %s, and B is y\n%s", strings.Repeat("x", 60_000), sampleRecord),
		"turned\u202e": sampleRecord,
	})
	if err := syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o644); err != nil {
		t.Fatal(err)
	}
	r := reviewOf("", dir, "gone\xff\u202e")
	r.wantMatch(t, 1, `pipe": not reviewed: it is no plain file`)
	r.wantPrintable(t)
	if len(r.stdout) > 10_000 {
		t.Errorf("the review has %d bytes", len(r.stdout))
	}
	runWith("", "-review", "-\xff\u202e").wantPrintable(t)
}

// ---- Tests of the arena and the referee

// patient is a bot that may take all the time it wants.
func patient(t *testing.T, command string, h header) *bot {
	b := startBot(command, h, time.Hour, func(string) {})
	t.Cleanup(b.stop)
	return b
}

// runSelf runs the test program anew, as a user would run a tool.
func runSelf(t *testing.T, args ...string) result {
	var stdout, stderr strings.Builder
	cmd := exec.Command(self, args...)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return result{status: cmd.ProcessState.ExitCode(), stdout: stdout.String(), stderr: stderr.String()}
}

// runPatiently gives a tool no limit that a busy machine could pass.
func runPatiently(t *testing.T, args ...string) result {
	return runSelf(t, append(args, "-limit", "1h")...)
}

func TestToolsRefuseWhatTheyWouldIgnore(t *testing.T) {
	t.Parallel()
	for args, message := range map[string]string{
		"-arena ./old fast":               `unexpected argument "fast"`,
		"-p1 a -p2 b -games 5":            "not defined: -games",
		"-arena greedy -train 3":          "not defined: -train",
		"-arena greedy -\x1b[31m":         "not defined: -?[31m",
		"-p1 a -p2 b -l no/such/folder":   "-l: ",
		"-p1 a -s":                        "want both",
		"-games 3":                        "nothing to do",
		"-arena greedy -games 0":          "more than 0",
		"-arena greedy -work -1":          "want 0 or more",
		"-arena greedy -header 9/2":       `"9/2" is not D/P/S`,
		"-p1 a -p2 b -header 9/2/9,3/5/9": "room for 4 picks",
		"-arena greedy -grid auto":        "want own or shared",
		"-arena greedy -sprt -1":          "want 0 or more",
		"-arena greedy -limit -1s":        "want more than 0",
		"-arena greedy -time 0s":          "more than 0",
		"-train 4 -tune -1":               "none below",
		"-train 5":                        "two rounds",
		"-train 0":                        "above 0",
	} {
		r := runSelf(t, strings.Fields(args)...)
		r.want(t, 2, 0, 1)
		r.wantOnStderr(t, message)
	}
	both := runPatiently(t, strings.Fields("-arena greedy -header 5/1/9 -games 1 -work 9 -time 1s")...)
	both.wantOnStderr(t, "-time has no effect")
}

func TestTheToolsAloneGiveTheirUsage(t *testing.T) {
	help := runSelf(t, "-h")
	help.wantOnStderr(t, "-p1 command")
	if alone := runSelf(t); help.status != 0 || alone.status != 2 || !strings.HasPrefix(alone.stderr, help.stderr) {
		t.Errorf("-h ends with %d, and no flag gives %+v", help.status, alone)
	}
}

func TestAToolThatCannotWriteItsResultFails(t *testing.T) {
	readOnly, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer readOnly.Close()
	for _, args := range []string{"-arena greedy -work 1 -games 1", "-p1 greedy -p2 greedy"} {
		tool := exec.Command(self, strings.Fields(args+" -header 9/1/9")...)
		tool.Stdout = readOnly
		tool.Run()
		if status := tool.ProcessState.ExitCode(); status != 1 {
			t.Errorf("%s ends with %d", args, status)
		}
	}
}

func TestEqualCommandsScoreEvenly(t *testing.T) {
	t.Parallel()
	bot := toadant("-work 100")
	r := runPatiently(t, "-us", bot, "-arena", bot, "-games", "20")
	_, summary, _ := strings.Cut(r.stdout, "in 20 games, ")
	var margin, interval float64
	_, err := fmt.Sscanf(summary, "margin %f ±%f; forfeits: 0 by us, 0 by the rival\n", &margin, &interval)
	if err != nil || math.Abs(margin) > 1.5*interval {
		t.Errorf("got %+v, error %v", r, err)
	}
}

func TestOurSideIsAProcessTooAndIsNotToldTheGrid(t *testing.T) {
	sh, err := exec.LookPath("sh")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	spy := fmt.Sprintf("#!%s\necho \"$*\" >&2\nexec %s \"$@\"\n", sh, sh)
	if err := os.WriteFile(filepath.Join(dir, "sh"), []byte(spy), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	r := runPatiently(t, "-arena", "greedy", "-time", "1ms", "-games", "1", "-grid", "own")
	r.wantOnStderr(t, toadant("-time 1ms"))
	if strings.Contains(r.stderr, "-grid") {
		t.Errorf("our side is told the grid: %s", r.stderr)
	}
}

func TestFixedWorkRepeatsWhateverTheJobs(t *testing.T) {
	t.Parallel()
	times := regexp.MustCompile(`[\d.]+ ms`)
	for _, rival := range []string{"random+1", toadant("-work 100")} {
		alone := runPatiently(t, "-arena", rival, "-games", "5", "-work", "300", "-jobs", "1")
		together := runPatiently(t, "-arena", rival, "-games", "5", "-work", "300", "-jobs", "4")
		alone.wantMatch(t, 0, "in 5 games")
		if times.ReplaceAllString(alone.stdout, "") != times.ReplaceAllString(together.stdout, "") {
			t.Errorf("one job gives %+v, and four %+v", alone, together)
		}
	}
}

func TestFarSeedsGiveOtherDice(t *testing.T) {
	seen := map[int64]int64{}
	for _, seed := range []int64{1, 2049, -2047, 1 << 31, 1<<31 - 1, 0, 1<<44 + 1} {
		for index := 0; index < 3; index++ {
			throw := newDice(seed, index).Int63()
			if other, found := seen[throw]; found {
				t.Errorf("seeds %d and %d share a game", other, seed)
			}
			seen[throw] = seed
		}
	}
}

func TestForfeitsAreOnlyCounted(t *testing.T) {
	t.Parallel()
	m := newMatch("y", "x", 1)
	for i, g := range []game{
		{scores: [2]int{5, 1}}, {scores: [2]int{0, 2}}, {scores: [2]int{3, 3}},
		{foul: io.EOF, fouler: sideB}, {foul: io.EOF, fouler: sideB}, {foul: io.EOF},
	} {
		g.record = record{header: header{9, 1, i}, picks: make([]tile, 4)}
		g.took = [2]time.Duration{40 * time.Millisecond, time.Second / 2}
		m.add(g, 2*i) // in which we are A
	}
	want := lines(
		`mean time for a pick: 20.0 ms by us, "y", and 250.0 ms by the rival`,
		"sequential test: it needs 20 samples to say anything, and has 3",
		`against "x": 50.0% of the points (12.5 to 87.5) in 3 games, margin +0.7 ±7.6; `+
			`forfeits: 1 by us, 2 by the rival`)
	if got := m.summary(1); got != want {
		t.Errorf("got %s, want %s", got, want)
	}

	runPatiently(t, "-arena", "gredy", "-work", "100", "-games", "2").
		wantMatch(t, 1, `it has quit\n.*no game was played to the end.* 2 by the rival\n`)
	runPatiently(t, "-arena", "greedy", "-us", "true", "-games", "2").
		wantMatch(t, 1, `game 2 of 2: "true" forfeits: .* it has quit\n.*forfeits: 2 by us, 0 by the rival`)
	onlyNine := `read dim; [ $dim = 9 ] || exit; { echo 9; cat; } | ` + toadant("-work 1")
	runPatiently(t, "-arena", onlyNine, "-work", "100", "-games", "3", "-header", "9/2/20,11/2/20").
		wantMatch(t, 0, "in 2 games.* 1 by the rival")
	runPatiently(t, "-us", onlyNine, "-arena", "greedy", "-games", "3", "-header", "9/2/20,11/2/20").
		wantMatch(t, 1, "in 2 games.* 1 by us")
}

func TestCopiesOfAGameAreNoEvidence(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	args := strings.Fields("-us loner -arena greedy -header 9/2/30 -games 22 -sprt 1")
	r := runPatiently(t, append(args, "-save", dir)...)
	r.wantMatch(t, 0, `game 22 of 22: .* a copy .*\n.*\na copy .* leaves 2 of 22\n`)
	r.wantMatch(t, 0, `needs 20 samples to say anything, and has 1\n.* in 2 games`)
	reviewOf("", dir, "-work", "1").wantMatch(t, 0, `"loner": 2 games`)
}

func TestSequentialTestErrsAsOftenAsItSays(t *testing.T) {
	t.Parallel()
	const gain, matches = 1.5, 1000
	dice := newDice(1, 0)
	for truth, wrong := range map[float64]string{0: "a gain", gain: "no gain"} {
		dice.Seed(1)
		errs := 0
		for i := 0; i < matches; i++ {
			var m match
			for m.verdict(gain) == undecided {
				m.samples = append(m.samples, sample{games: 1, margin: truth + 4*dice.NormFloat64()})
			}
			if strings.HasPrefix(m.verdict(gain), wrong) {
				errs++
			}
		}
		if errs < 0.02*matches || errs > 0.065*matches {
			t.Errorf("%q is the wrong verdict in %d of %d matches", wrong, errs, matches)
		}
	}
}

func TestAMatchThatTheTestHasStoppedHasNoInterval(t *testing.T) {
	t.Parallel()
	runPatiently(t, "-arena", "random", "-work", "200", "-games", "500", "-sprt", "10").wantMatch(t, 0,
		`either way: a gain.*\n.* lean towards its verdict\n.*% of the points in 20 games, margin \+[\d.]+; `)
	runPatiently(t, "-us", "random", "-arena", "random", "-games", "20", "-sprt", "0.01").
		wantMatch(t, 0, `either way: undecided\n.*% of the points \(.*\) in 20 games, margin \S+ ±`)
}

// Neither rival has dice, so a header's second game is its first with the rounds swapped.
func TestTheTwoGamesOfAHeaderAreOneSample(t *testing.T) {
	t.Parallel()
	var headers []string
	var margins []float64
	points := 0.0
	for steps := 20; len(headers) < sprtSamples+1; steps++ {
		h := header{9, 2, steps}
		margin := playShared(h, loner(h), greedy(h)).margin(sideA)
		headers = append(headers, h.String())
		margins = append(margins, float64(margin))
		points += float64(1+clamp(-1, margin, 1)) / 2
	}
	args := []string{"-us", "loner", "-arena", "greedy", "-header", strings.Join(headers, ","), "-games", "42"}

	low, high := boundsOf(points/21, 21)
	margin, interval := meanOf(margins)
	want := fmt.Sprintf("(%.1f to %.1f) in 42 games, margin %+.1f ±%.1f;", 100*low, 100*high, margin, interval)
	runPatiently(t, args...).wantMatch(t, 0, regexp.QuoteMeta(want))
	runPatiently(t, append(args, "-sprt", "50")...).wantMatch(t, 0, `no gain(?s:.*) in 40 games`)
}

func TestHalfAPairCountsAsOneGame(t *testing.T) {
	m := match{samples: []sample{{games: 2, margin: 2}, {games: 2, margin: 6}, {games: 1, margin: 12}}}
	if got, want := fmt.Sprintf("%.1f", m.margins()), "[0.4 2.8 8.8]"; got != want {
		t.Errorf("got %s, want %s, whose mean is the five games'", got, want)
	}
}

func TestArenaIntervals(t *testing.T) {
	low, high := boundsOf(0.81, 100)
	mean, interval := meanOf([]float64{1, 3, 5, 7})
	got := fmt.Sprintf("%.3f %.2f", []float64{low, high}, []float64{mean, interval})
	if want := "[0.722 0.875] [4.00 4.11]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	alike := match{samples: []sample{{games: 1, margin: 3}, {games: 1, margin: 3}}, points: 2}
	if got := alike.result(undecided); strings.Contains(got, "±") {
		t.Errorf("two equal margins give %s", got)
	}
}

func TestAShortMatchsIntervalHoldsTheTruthAsOftenAsItSays(t *testing.T) {
	t.Parallel()
	const matches = 300
	dice := newDice(1, 0)
	for _, games := range []int{2, 3, 5} {
		missed := 0
		for i := 0; i < matches; i++ {
			margins := make([]float64, games)
			for game := range margins {
				margins[game] = dice.NormFloat64()
			}
			if mean, interval := meanOf(margins); math.Abs(mean) > interval {
				missed++
			}
		}
		if missed < 0.02*matches || missed > 0.08*matches {
			t.Errorf("%d of %d matches of %d games miss it", missed, matches, games)
		}
	}
}

func TestEachHeaderIsPlayedFromBothSeats(t *testing.T) {
	t.Parallel()
	spy := `while read l; do echo $l >&2; echo $l; done | ` + toadant("-work 1 -grid shared")
	r := runPatiently(t, "-arena", spy, "-work", "9", "-games", "4", "-jobs", "1", "-header", "15/1/9,7/1/8")
	const wood, small = `15\n1\n9\n`, `7\n1\n8\n`
	const asA, asB = `-1 -1\n-2 -2\n\d+ \d+\n`, `\d+ \d+\n-1 -1\n`
	r.stdout = regexp.MustCompile(`game \d, rival: `).ReplaceAllString(r.stderr, "") // what the rival has heard
	r.wantMatch(t, 0, "^"+wood+asB+wood+asA+small+asB+small+asA+"$")
}

func TestAShelfLosesNothing(t *testing.T) {
	dir := t.TempDir()
	for _, text := range []string{"one", "two"} {
		if err := (&shelf{dir: dir}).add(text); err != nil {
			t.Fatal(err)
		}
	}
	if err := (&shelf{dir: filepath.Join(dir, "gone")}).add("three"); !strings.HasSuffix(fmt.Sprint(err), "\nthree") {
		t.Errorf("a missing folder gives the error %v", err)
	}
	names, _ := filepath.Glob(filepath.Join(dir, "*"))
	var kept string
	for _, name := range names {
		kept += fmt.Sprintf("%s %s;", filepath.Base(name), readFile(t, name))
	}
	if kept != "game-0001.txt one;game-0002.txt two;" {
		t.Errorf("the folder has %s", kept)
	}
}

func TestTwoMatchesMayShareAShelf(t *testing.T) {
	const games = 100
	dir := t.TempDir()
	shelves := [2]shelf{{dir: dir}, {dir: dir}}
	inParallel(games, len(shelves), func(worker, i int) { shelves[worker].add(fmt.Sprint(i)) })
	names, _ := filepath.Glob(filepath.Join(dir, "*"))
	kept := map[string]bool{}
	for _, name := range names {
		kept[readFile(t, name)] = true
	}
	if len(names) != games || len(kept) != games {
		t.Errorf("%d files have %d games", len(names), len(kept))
	}
}

// saveOneGame has the referee save one in dir, while these calls fail with that error. More flags go to strace.
func saveOneGame(t *testing.T, dir, calls, failure string, more ...string) (said string, _ error) {
	failing := append(more, "-f", "-o", os.DevNull, "-e", "trace="+calls, "-e", "inject="+calls+":error="+failure)
	if err := exec.Command("strace", append(failing, "true")...).Run(); err != nil {
		t.Skip("strace stands in for such a file system: ", err)
	}
	referee := append(failing, self, "-p1", "greedy", "-p2", "greedy", "-header", "9/1/9", "-save", dir)
	output, err := exec.Command("strace", referee...).CombinedOutput()
	return string(output), err
}

func TestAGameIsSavedWhereLinksAndModesAreRefused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if said, err := saveOneGame(t, dir, "linkat,fchmod,fchmodat", "EPERM"); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	reviewOf("", filepath.Join(dir, "game-0001.txt")).wantMatch(t, 0, "\ntotal: ")
}

func TestAFailedSaveLeavesNoFileAndShowsTheGame(t *testing.T) {
	t.Parallel()
	for _, call := range []string{"write", "close"} {
		dir := t.TempDir()
		said, err := saveOneGame(t, dir, call, "ENOSPC", "-P", filepath.Join(dir, "game-0001.txt"))
		if left, _ := os.ReadDir(dir); err == nil || len(left) > 0 || !strings.Contains(said, "\n9 1 9\n") {
			t.Errorf("a failed %s leaves %d files, and ends with %v after %s", call, len(left), err, said)
		}
	}
}

func TestSavedGamesCanBeReviewed(t *testing.T) {
	t.Parallel()
	for rival, ending := range map[string]string{
		"random": `\ntotal: .*; A wins\n$`,
		"true":   `\nforfeit: B, "true", .*it has quit"\n$`,
	} {
		dir := filepath.Join(t.TempDir(), "games")
		runPatiently(t, "-arena", rival, "-work", "1000", "-games", "1", "-save", dir)
		reviewOf("", filepath.Join(dir, "game-0001.txt"), "-work", "50").wantMatch(t, 0, ending)
	}
}

func TestTheToolsPlayOwnGrids(t *testing.T) {
	t.Parallel()
	bot := toadant("-work 3000 -grid own")
	runPatiently(t, "-p1", bot, "-p2", bot, "-grid", "own", "-header", "15/20/75").wantMatch(t, 0, "^118\n118\n$")

	dir := t.TempDir()
	runPatiently(t, "-arena", "greedy", "-us", bot, "-grid", "own", "-header", "17/9/60", "-games", "2", "-save", dir).
		wantMatch(t, 0, "100.0% of the points")
	reviewOf("", filepath.Join(dir, "game-0002.txt"), "-work", "50").
		wantMatch(t, 0, `^header 17 9 60; own grid: the record says so\nA is "greedy", (?s:.*)B wins`)
}

func TestAnInterruptKeepsTheGamesBehindOneThatHangs(t *testing.T) {
	a := &arena{terms: &terms{shelf: shelf{dir: t.TempDir()}}, games: 9}
	finished, interrupt := make(chan numberedGame), make(chan os.Signal)
	go func() {
		for _, index := range []int{0, 4, 2} {
			finished <- numberedGame{index: index, game: playShared(header{9, 1, index}, idler, idler)}
		}
		interrupt <- os.Interrupt
	}()
	m := newMatch("x", "y", 1)
	err := a.collect(m, finished, interrupt, io.Discard)
	if saved, _ := os.ReadDir(a.shelf.dir); err == nil || len(saved) != 3 || m.games() != 3 {
		t.Errorf("it saves %d games and counts %d, with the error %v", len(saved), m.games(), err)
	}
}

func TestAnInterruptedMatchGivesItsSummary(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	arena := exec.Command(self, "-arena", "greedy", "-work", "1", "-games", "99999", "-save", dir)
	out, _ := arena.StdoutPipe()
	if err := arena.Start(); err != nil {
		t.Fatal(err)
	}
	stdout := bufio.NewReader(out)
	stdout.ReadString('\n')
	arena.Process.Signal(os.Interrupt)
	rest, _ := io.ReadAll(stdout)
	saved, _ := os.ReadDir(dir)
	if arena.Wait() == nil || !strings.Contains(string(rest), " in "+counted(len(saved), "game")+", ") {
		t.Errorf("it saves %d files, and ends with %s", len(saved), rest)
	}
}

func TestFoulsAreNamed(t *testing.T) {
	const taken = `round 1, pick 4: "4 4": the tile is taken`
	for _, c := range []struct {
		command, cause string
		tick           time.Duration // of a clock by which any answer is late, if not 0
	}{
		{command: `while read l; do echo 4 4; done`, cause: taken},
		{command: `printf "4 4\r4 4\r"; cat >/dev/null`, cause: taken},
		{command: `printf %0200000d 0`, cause: "over-long line, of more than 64 KB"},
		{command: `while read l; do echo 4 9; done`, cause: `"4 9" is no tile`},
		{command: `while read l; do echo 4,5; done`, cause: `"4,5" is no tile`},
		{command: `true`, cause: "it has quit"},
		{command: `echo slow`, cause: `late: "slow" came after`, tick: time.Nanosecond},
		{command: `sleep 60`, cause: "late: no answer", tick: 2 * pauseTick},
	} {
		h := header{9, 3, 40}
		rival := patient(t, c.command, h)
		if c.tick > 0 {
			rival.limit = 0
			rival.picks = 1 // past the first answer, which has longer
			rival.now = (&stopwatch{tick: c.tick}).now
		}
		g := playShared(h, idler, rival.pick)
		if g.fouler != sideB || !strings.Contains(fmt.Sprint(g.foul), c.cause) {
			t.Errorf("%s: got %+v, want the rival's foul: %s", c.command, g, c.cause)
		}
	}
}

func TestAPauseOfTheArenaIsNobodysFault(t *testing.T) {
	t.Parallel()
	b := patient(t, "while read l; do echo 1 1; done", header{9, 2, 9})
	b.limit = siteLimit
	for picks, want := range []error{nil, errPaused} { // only the first answer has a second
		readings := 0
		b.picks = picks
		b.now = func() time.Time { // it jumps once, by half a second
			readings++
			return time.Time{}.Add(time.Duration(min(readings, 2)) * time.Second / 2)
		}
		if _, err := b.ask(0, 0); err != want {
			t.Errorf("after %d picks: got %v, want %v", picks, err, want)
		}
	}

	// The bot stops the referee for longer than any first answer may take, but only once.
	dir := t.TempDir()
	stops := fmt.Sprintf(`read l; read l; read l; read l; echo began >&2
		mkdir %s 2>&- && { kill -STOP $PPID; sleep 1.1; kill -CONT $PPID; }
		echo 0 0; read l; echo; read l; echo 0 0`, shellQuote(filepath.Join(dir, "once")))
	log := filepath.Join(dir, "log")
	runSelf(t, "-p1", stops, "-p2", "greedy", "-header", "9/1/9", "-limit", "1s", "-l", log).
		wantMatch(t, 0, `^\d+\n\d+\n$`)
	if text := readFile(t, log); !strings.Contains(text, `["began","began"]`) {
		t.Errorf("the game is not played again: %s", text)
	}
}

func TestBothBotsStartBeforeTheFirstTurn(t *testing.T) {
	started := shellQuote(filepath.Join(t.TempDir(), "started"))
	waiting := fmt.Sprintf("for i in $(seq 600); do [ -e %s ] && exec %s; sleep 0.1; done", started, toadant("-work 1"))
	runPatiently(t, "-p1", waiting, "-p2", "touch "+started, "-header", "9/1/9").wantMatch(t, 0, "^0\n-1\n$")
}

// The bots' children inherit a pipe as their file 4. It ends only with the
// last of them, so if one lives on, this test never returns.
func TestNothingOutlivesItsGame(t *testing.T) {
	t.Parallel()
	const stuck = "sleep 9999 & read l; echo stuck >&4; wait" // once it has read the header, the game is under way
	for _, args := range [][]string{{"-games", "1", "-arena", "greedy", "-us", stuck}, {"-p1", stuck, "-p2", "cat"}} {
		for _, signal := range []os.Signal{syscall.SIGTERM, os.Kill} { // a background job ignores an interrupt
			out, in, _ := os.Pipe()
			tool := exec.Command(self, append(args, "-limit", "1h")...)
			tool.ExtraFiles = []*os.File{nil, in}
			if err := tool.Start(); err != nil {
				t.Fatal(err)
			}
			in.Close()
			if line, _ := bufio.NewReader(out).ReadString('\n'); line != "stuck\n" {
				t.Errorf("the bot says %q", line)
			}
			tool.Process.Signal(signal)
			io.Copy(io.Discard, out)
			out.Close()
			tool.Wait()
		}
	}
}

func TestReferee(t *testing.T) {
	t.Parallel()
	const seed = "-9223372036854775808"
	strong, weak := "echo hello >&2; "+toadant("-work 3000"), toadant("-work 1")
	log := filepath.Join(t.TempDir(), "log")
	r := runPatiently(t, "-p1", strong, "-p2", weak, "-d", "seed="+seed, "-l", log)
	r.want(t, 0, 2, 0)
	scores := integers(r.stdout)
	want := fmt.Sprintf(`{"scores":{"0":%d,"1":%d},"errors":{"0":["hello"],"1":[]}}`, scores[0], scores[1])
	if got := readFile(t, log); got != want || scores[0] <= scores[1] {
		t.Errorf("the log is %s, want %s and a win for the first", got, want)
	}
	if same := runPatiently(t, "-p1", strong, "-p2", weak, "-seed", seed); same != r {
		t.Errorf("-seed gives %+v, and -d %+v", same, r)
	}
	shown := func(seed string) result { return runSelf(t, "-p1", "greedy", "-p2", "greedy", "-s", "-seed", seed) }
	if other := shown("5"); other == shown(seed) {
		t.Errorf("another seed gives %+v too", other)
	}
	runPatiently(t, "-p1", weak, "-p2", "echo 99 99").wantMatch(t, 0, `^0\n-1\n$`)
	runPatiently(t, "-p1", "true", "-p2", "true").wantMatch(t, 0, `^-1\n0\n$`)
}

func TestRefereeGivesAForfeitsCauseOnlyAtATerminal(t *testing.T) {
	t.Parallel()
	args := []string{"-p1", "./nosuch", "-p2", "greedy"}
	runPatiently(t, args...).want(t, 0, 2, 0)

	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0) // which echoes what is written to it
	if err != nil || runtime.GOOS != "linux" {
		t.Skip("this needs one of Linux's terminals")
	}
	defer terminal.Close()
	referee := exec.Command(self, append(args, "-limit", "1h")...)
	referee.Stderr = terminal
	referee.Run()
	fmt.Fprintln(terminal, "the end")
	line, _ := bufio.NewReader(terminal).ReadString('\n')
	result{stdout: line}.wantMatch(t, 0, `^"./nosuch" forfeits: .* it has quit; its stderr ends with ".*nosuch`)
}

func TestRefereeExplainsAGame(t *testing.T) {
	t.Parallel()
	const plain = "read l; read l; read l; read l; echo 0 0; read l; echo 0 1; read l; echo 0 0"
	const loud = "yes | head -c 2000000 >&2; echo the end >&2; echo 1 1; echo 1 1; cat"
	const cause = `header 9/2/20, round 1, pick 4: "1 1": the tile is taken`
	dir := t.TempDir()
	logFile := filepath.Join(dir, "log")
	r := runPatiently(t, "-p1", plain, "-p2", loud, "-header", "9/2/20", "-league", "3",
		"-s", "-save", dir, "-l", logFile)
	r.wantMatch(t, 0, `^0\n-1\n$`)
	r.wantOnStderr(t, lines("9 2 20", "0 0", "1 1", "0 1", "# B forfeits: "+cause))
	reviewOf(r.stderr).wantMatch(t, 0, "\nforfeit: B")
	if saved := readFile(t, filepath.Join(dir, "game-0001.txt")); saved != r.stderr {
		t.Errorf("the saved game is %q", saved)
	}

	var log refereeLog
	if err := json.Unmarshal([]byte(readFile(t, logFile)), &log); err != nil || len(log.Errors[sideA]) > 0 {
		t.Fatalf("A has said %q; error %v", log.Errors[sideA], err)
	}
	said := lines(log.Errors[sideB]...)
	wasCut := strings.HasPrefix(said, "referee: cut to the last") && len(said) < keptStderr+200
	if !wasCut || !strings.HasSuffix(said, lines("y", "the end", "referee: forfeits: "+cause)) {
		t.Errorf("B's errors are %d bytes: %s", len(said), quote(said))
	}
}

// ---- Tests of the trainer

// toyTrainer has a recipe that takes a moment, and no stage yet.
func toyTrainer(t *testing.T, log io.Writer) trainer {
	toy := recipe{
		net: schedule{
			games: 8, growth: 12, work: 100, moreWork: 1, lookouts: 0.06, sharpness: 0.7,
			batches: 12, netSamples: 128, priorSamples: 8, rate: 0.004, keptShare: 0.7,
		},
		prior: schedule{
			games: 2, growth: 2, work: 100, lookouts: 0.2, sharpness: 1,
			batches: 10, priorSamples: 8, rate: 0.015, keptShare: 1,
		},
		sparring:  sparring{batch: 4, work: 200},
		gateGames: 24,
		gateWork:  100,
	}
	return trainer{recipe: toy, seed: 1, jobs: 2, dir: t.TempDir(), log: log}
}

func readModel(t *testing.T, file string) candidate {
	t.Helper()
	c, fits, err := readCandidate(file)
	if !fits {
		t.Fatalf("the model does not fit the code; error %v", err)
	}
	return c
}

// remade is the shipped model after tr's stages.
func remade(t *testing.T, tr trainer) candidate {
	t.Helper()
	shipped := readModel(t, "ant.go")
	c, err := tr.remake(shipped)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// samplesOfOneGame returns the dataset of a quick game, and the shipped weights.
func samplesOfOneGame() (dataset, *parameters) {
	w := parametersOf(decodeWeights(learnedWeights))
	quick := schedule{work: 200, lookouts: 1}
	return quick.selfPlay(header{27, 15, 150}, learnedModel(), newDice(1, 0)), &w
}

func TestEachStageChangesOnlyWhatItMakes(t *testing.T) {
	t.Parallel()
	type changes struct{ net, prior, settings bool }
	shipped := readModel(t, "ant.go")
	for flag, want := range map[string]changes{"train": {net: true}, "tune": {prior: true}, "spar": {settings: true}} {
		tr := toyTrainer(t, io.Discard)
		counts := map[string]*int{"train": &tr.netRounds, "tune": &tr.priorGames, "spar": &tr.sparGames}
		*counts[flag] = 2
		c := remade(t, tr)
		got := changes{
			net:      !reflect.DeepEqual(c.weights.ofNet(), shipped.weights.ofNet()),
			prior:    !reflect.DeepEqual(c.weights.ofPrior(), shipped.weights.ofPrior()),
			settings: c.settings != shipped.settings,
		}
		command := fmt.Sprintf("//\t./arena -%s 2 -seed 1 -force\n", flag)
		if got != want || c.commands != shipped.commands+command {
			t.Errorf("-%s changes %+v, and is recorded as\n%s", flag, got, c.commands)
		}
	}
}

func TestAllThreeStagesOweNothingToTheShippedModel(t *testing.T) {
	t.Parallel()
	tr := toyTrainer(t, io.Discard)
	tr.netRounds = 4
	tr.priorGames = 2
	tr.sparGames = 2
	fromShipped := remade(t, tr)
	tr.dir = t.TempDir()
	fromNothing, err := tr.remake(candidate{})
	if err != nil || fromNothing != fromShipped {
		t.Errorf("the models differ; error %v", err)
	}
}

func TestARunThatIsStoppedGoesOnToTheSameModel(t *testing.T) {
	t.Parallel()
	var log strings.Builder
	whole, stopped := toyTrainer(t, io.Discard), toyTrainer(t, &log)
	stopped.jobs = 1
	stopped.netRounds = 20
	remade(t, stopped)

	log.Reset()
	stopped.jobs = 3
	for _, tr := range []*trainer{&whole, &stopped} {
		tr.netRounds = 48
		tr.sparGames = 8
	}
	want := remade(t, whole)
	if remade(t, stopped) != want || strings.Count(log.String(), "losses on new games") != 2 {
		t.Errorf("it ends elsewhere, or starts anew:\n%s", &log)
	}
	log.Reset()
	if remade(t, stopped) != want || strings.Contains(log.String(), " left at this pace") {
		t.Errorf("a finished run ends elsewhere, or plays again:\n%s", &log)
	}
}

func TestAScheduleLowersTheLosses(t *testing.T) {
	t.Parallel()
	var log strings.Builder
	tr, start := toyTrainer(t, io.Discard), randomNet(1)
	tr.log = &log
	learned, err := tr.net.learn(tr, checkpoints{dir: tr.dir, log: &log}, start, 30)
	if err != nil {
		t.Fatal(err)
	}
	last, _ := load[generation](filepath.Join(tr.dir, "30"))
	measure := func(all *weights) losses {
		w := parametersOf(all)
		sm := &sampler{model: newModel(all, plainSettings())}
		return sm.accumulate(&w, last.Made, 800, 200, newDice(1, 0))
	}
	before, after := measure(start.rounded()), measure(learned)
	if after.value > 0.9*before.value || after.prior > 0.97*before.prior {
		t.Errorf("the losses go from %v to %v", before, after)
	}
	progress := regexp.MustCompile(`value \d+\.\d\d, prior \d\.\d\d; 30 games; 0s left`)
	if len(last.Made.Rounds) != 12 || !progress.MatchString(log.String()) {
		t.Errorf("the last generation has %d rounds, and the log is\n%s", len(last.Made.Rounds), &log)
	}
	if kept := last.Made.latest(0.25).Rounds; !reflect.DeepEqual(kept, last.Made.Rounds[9:]) {
		t.Errorf("a quarter of the rounds is %d, or not the latest", len(kept))
	}
	if got := fmt.Sprint(losses{value: 2}); got != "value 2.00, prior no samples" {
		t.Errorf("a loss of no samples reads %q", got)
	}
}

func TestTargetsLeaveOutGiftsAndFadeLate(t *testing.T) {
	gifts := make([]float32, luckyLeft+3)
	gifts[1] = 9
	margins := []float32{20, 21, 31, 33}
	for len(margins) < len(gifts) {
		margins = append(margins, 37)
	}
	if got, want := targets(margins, gifts)[0], float32(20+1+1+2+lateLambda*4); !near(got, want, 1e-4) {
		t.Errorf("the target is %v, want %v", got, want)
	}
}

// A stray is a pick that the search would not make. Unless its gift is taken out, it shows in the targets before it.
func TestTargetsDoNotForeseeStrays(t *testing.T) {
	t.Parallel()
	m, dice := learnedModel(), newDice(1, 0)
	var given [2]float32 // to the second player, by the first's picks and by its own
	for game := 0; game < 8; game++ {
		for _, r := range (schedule{work: 600}).selfPlay(header{27, 15, 150}, m, dice).Rounds {
			for i := range r.Targets[:len(r.Targets)-luckyLeft] {
				given[i%2] += r.Targets[i+1] - r.Targets[i]
			}
		}
	}
	if given[0] < 10 || given[1] > -10 {
		t.Errorf("the gifts come to %v", given)
	}
}

func TestARoundsSamplesAreTheSecondPlayersMarginOverPar(t *testing.T) {
	made, _ := samplesOfOneGame()
	for i := range made.Rounds {
		r := &made.Rounds[i]
		h, last := r.header(), len(r.Played)-1
		p := h.opening()
		for _, pick := range r.Played {
			p.play(pick)
		}
		ending := -float32(h.plain(&p.grid).walk(h.steps).margin())
		if r.Targets[last] != ending || r.Targets[0] < 10 {
			t.Errorf("the targets are %v, and the round ends with %v", r.Targets, ending)
		}
		shorter := *r
		shorter.Steps = 30
		sm := &sampler{model: learnedModel()}
		sm.netSample(&shorter, 0) // another header of that dimension must leave no trace
		if got := sm.netSample(r, last).overPar; got != ending-150/7 {
			t.Errorf("an ending of %v teaches %v", ending, got)
		}
	}
}

func TestAnalysesAreOfPositionsAboutToBeExpanded(t *testing.T) {
	found, expanded := 0, 0
	eachPlayed(40, 20, func(s *searcher, p *position) {
		root := s.choose(p, &budget{limit: 3000}).root
		line, ok := s.nextExpansion(root, *p, lookoutVisits)
		if !ok {
			return
		}
		found++
		after := *p
		for _, pick := range line {
			after.play(pick)
		}
		n := &s.tree.nodes[s.tree.find(&after, &budget{})]
		if n.edges > 0 {
			t.Errorf("the node after %v has %d edges", line, n.edges)
		}
		s.tree.visit(root, p, &budget{})
		if n.edges > 0 {
			expanded++
		}
	})
	if found < 8 || expanded < found*2/3 { // priors that are refreshed on the way can turn a visit aside
		t.Errorf("%d of 40 looks find a position, and the next visit expands %d", found, expanded)
	}
}

// With two picks left the values are exact.
func TestAnAnalysisFindsWhatThePriorOverlooks(t *testing.T) {
	h, dice := header{25, 5, 100}, newDice(3, 0)
	blank := learnedModel()
	blank.net.prior = [stages]clueLevels{}
	for i := 0; i < 10; i++ {
		teacher, player := newSearcher(h, blank, 1, newMemory(maxTiles)), newSearcher(h, blank, 1, memory{})
		p := h.opening()
		var played []tile
		for p.left > 2 {
			pick := teacher.walker.options(&p)[dice.Intn(10)]
			played = append(played, pick)
			p.play(pick)
		}
		noted := teacher.proposed(&p)[i].tile
		player.histories.of(first).byTile[noted] = tally{sum: 2 * historyDoubt}
		player.histories.of(second).byTile[noted] = tally{sum: -9}

		labels := analyse(teacher, player, played).Labels
		best, favourite := math.MinInt, label{}
		for _, l := range labels {
			best = max(best, teacher.marginAfter(p, l.Tile))
			if l.Visits > favourite.Visits {
				favourite = l
			}
			if l.Tile == noted && l.History != 2*historyUnit || l.Tile != noted && l.History != 0 {
				t.Errorf("a label is %+v, and only tile %d has a history", l, noted)
			}
		}
		if got := teacher.marginAfter(p, favourite.Tile); got != best || len(labels) != len(teacher.proposed(&p)) {
			t.Errorf("of %d labels, the most visited ends with %d and the best with %d", len(labels), got, best)
		}
		if *teacher.histories.of(second) != *player.histories.of(second) { // the last pick adds no notes
			t.Error("the analysis does not search with the history that it is given")
		}
	}
}

// slopeErrors holds a sample of a loss's gradient to finite differences. It counts those checked and those wrong.
func slopeErrors(w *parameters, loss func(slope *parameters) float32, dice *rand.Rand) (checked, wrong int) {
	const step = 1.0 / 1024
	slope, ignored := new(parameters), new(parameters)
	loss(slope)
	for i, was := range w {
		oneIn := 8
		if slope[i] == 0 {
			oneIn = 1000
		} else if i < outputWeights {
			oneIn = 200
		}
		if dice.Intn(oneIn) > 0 {
			continue
		}
		w[i] = was + step
		up := loss(ignored)
		w[i] = was - step
		down := loss(ignored)
		w[i] = was
		checked++
		if !near((up-down)/(2*step), slope[i], 0.02+0.01*max(slope[i], -slope[i])) {
			wrong++
		}
	}
	return checked, wrong
}

func TestGradientEqualsFiniteDifferences(t *testing.T) {
	from, w := samplesOfOneGame()
	sm, dice := &sampler{model: learnedModel()}, newDice(1, 0)
	checked, wrong := 0, 0
	check := func(loss func(slope *parameters) float32) {
		more, moreWrong := slopeErrors(w, loss, dice)
		checked += more
		wrong += moreWrong
	}
	for picks := range from.Rounds[0].Played[1:] {
		sample := sm.netSample(&from.Rounds[0], picks)
		sample.overPar += float32(6 * dice.NormFloat64()) // outliers too
		check(func(slope *parameters) float32 { return w.valueLoss(sample, slope) })
	}
	for i := range from.Analyses[:len(from.Analyses)/2] {
		sample := sm.priorSample(&from.Analyses[i])
		check(func(slope *parameters) float32 { return w.priorLoss(sample, slope) })
	}
	if checked < 1000 || wrong > checked/200 { // a step may cross a ReLU's kink
		t.Errorf("%d of %d slopes are wrong", wrong, checked)
	}
	sm.accumulate(w, from, 2, 2, dice)
	sm.accumulate(w, from, 0, 0, dice)
	if sm.slope != (parameters{}) {
		t.Error("a batch keeps the slope of the one before")
	}
}

func TestTheCentresWeightsDecayFastest(t *testing.T) {
	const rate = 0.1
	var o optimiser
	for i := range o.Weights {
		o.Weights[i] = 1
	}
	o.step(schedule{netSamples: 1}, new([shards]sampler), rate, 0)
	for index, decay := range map[uint16]float32{stageInput - 1: centreDecay, stageInput: weightDecay} {
		if got := o.Weights.row(input{index: index})[0]; !near(got, 1-rate*decay, 0.001) {
			t.Errorf("with no slope a weight of input %d goes from 1 to %v", index, got)
		}
	}
}

func TestSparringPullsTowardsTheWinner(t *testing.T) {
	t.Parallel()
	const games = 40
	s := plainSettings()
	s.sharpness = 0 // so that the side with a step down tries the worst picks first
	pulls := sparring{work: 500}.pulls(decodeWeights(learnedWeights), s, games, 2, newDice(1, 0))
	if to := s.turned(pulls, 1.0/games); to.sharpness < 0.45 {
		t.Errorf("a game pulls the sharpness from 0 to %v", to.sharpness)
	}
}

func TestADamagedCheckpointIsRefusedAndKept(t *testing.T) {
	saved := checkpoints{dir: t.TempDir(), log: io.Discard}
	run := func() error {
		_, err := resume(saved, leg{games: 1, total: 1}, func() turns { return turns{7} })
		return err
	}
	run()
	path := filepath.Join(saved.dir, "1")
	data := []byte(readFile(t, path))
	data[len(data)-5]++
	writeFile(t, path, string(data))
	if err := run(); err == nil || readFile(t, path) != string(data) {
		t.Errorf("the error is %v", err)
	}
}

func TestCheckpointsOfAnotherRunAreKeptApart(t *testing.T) {
	tr := toyTrainer(t, io.Discard)
	otherSeed := tr
	otherSeed.seed++
	otherRecipe := tr
	otherRecipe.net.work++
	otherCounts := tr
	otherCounts.netRounds++
	dir := tr.checkpoints("tune", []weight{1}).dir
	for name, other := range map[string]checkpoints{
		"seed":   otherSeed.checkpoints("tune", []weight{1}),
		"recipe": otherRecipe.checkpoints("tune", []weight{1}),
		"stage":  tr.checkpoints("spar", []weight{1}),
		"net":    tr.checkpoints("tune", []weight{2}),
	} {
		if other.dir == dir {
			t.Errorf("another %s shares %s", name, dir)
		}
	}
	if longer := otherCounts.checkpoints("tune", []weight{1}).dir; longer != dir {
		t.Errorf("a longer run moves from %s to %s", dir, longer)
	}
	for _, code := range []string{"func(w*walker)race(", "func targets(", "func newDice(", "func(b*budget)poll("} {
		if !strings.Contains(trainingCode(), code) {
			t.Errorf("the folder does not depend on %s", code)
		}
	}
	if strings.Contains(trainingCode(), learnedWeights) {
		t.Error("the folder depends on the shipped model")
	}
}

func TestAFolderThatCannotBeMadeStopsTheRunAtOnce(t *testing.T) {
	var log strings.Builder
	tr := toyTrainer(t, &log)
	tr.netRounds = 2
	tr.dir = copyOf(t, source("ant.go"))
	if err := tr.run(tr.dir); err == nil || strings.Contains(log.String(), "losses") {
		t.Errorf("the log is %q, and the error %v", &log, err)
	}
}

func copyOf(t *testing.T, code string) (file string) {
	return filepath.Join(folderOf(t, map[string]string{"ant.go": code}), "ant.go")
}

func TestAWeakerModelIsShippedOnlyByForce(t *testing.T) {
	t.Parallel()
	const edit = "\nconst typedLater = `x`\n"
	var log strings.Builder
	file, tr := copyOf(t, source("ant.go")+edit), toyTrainer(t, &log)
	tr.netRounds = 16
	err := tr.run(file)
	if err == nil || !strings.Contains(log.String(), "margin is -") || readFile(t, file) != source("ant.go")+edit {
		t.Fatalf("a novice gets the error %v, after\n%s", err, &log)
	}
	tr.force = true
	if err := tr.run(file); err != nil || readModel(t, file) != remade(t, tr) {
		t.Errorf("the model is not written; error %v", err)
	}
	rest := func(code string) string { return generatedPart.ReplaceAllString(code, "") }
	if rest(readFile(t, file)) != rest(source("ant.go")+edit) {
		t.Error("more than the model is written")
	}
}

func TestWeightsThatDoNotFitTheCodeAreMadeAnew(t *testing.T) {
	t.Parallel()
	file := copyOf(t, strings.Replace(source("ant.go"), "learnedWeights = `", "learnedWeights = `#", 1))
	tr := toyTrainer(t, io.Discard)
	tr.netRounds = 2
	if err := tr.run(file); !strings.Contains(fmt.Sprint(err), "do not fit the code") {
		t.Errorf("a net without a prior gets the error %v", err)
	}
	tr.priorGames = 2
	if err := tr.run(file); err != nil || readModel(t, file) != remade(t, tr) {
		t.Errorf("the model is not written; error %v", err)
	}
}

func TestTheGeneratedPartIsAsTheTrainerWritesIt(t *testing.T) {
	for w := -maxWeight; w <= maxWeight; w++ {
		if got := nearestWeight(w.value()); got != w {
			t.Errorf("weight %d comes back as %d", w, got)
		}
	}
	c := readModel(t, "ant.go")
	if c.settings != learnedSettings() || !strings.HasSuffix(source("ant.go"), c.generated()) {
		t.Error("the part is read or written again in another way")
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// ---- Tool: the command line of the arena, the referee and the trainer

// A tool is chosen by one of its keys. It defines its flags, and returns what runs once they are parsed.
type tool struct {
	usage  string
	keys   []string
	define func(*flag.FlagSet) (run func() error)
}

func tools() []tool {
	return []tool{{
		usage:  "A match: ./arena -arena RIVAL",
		keys:   []string{"arena"},
		define: defineArena,
	}, {
		usage:  "One game, for a match tool: ./arena -p1 COMMAND -p2 COMMAND prints their tiles, or -1 for a forfeit",
		keys:   []string{"p1", "p2"},
		define: defineReferee,
	}, {
		usage:  "A new model, written into ./ant.go: ./arena -train ROUNDS -tune GAMES -spar GAMES",
		keys:   []string{"train", "tune", "spar"},
		define: defineTrainer,
	}}
}

// A misuse is a fault of the command line.
type misuse struct{ error }

func misused(cause string) error { return misuse{errors.New(cause + " (see -h)")} }

// TestMain lets the test program stand in for toadant, and be each of the tools.
// It knows that go test has run it by the flags that this always passes.
func TestMain(m *testing.M) {
	args := os.Args[1:]
	switch {
	case len(args) > 0 && strings.HasPrefix(args[0], "-test."):
		os.Exit(m.Run())
	case len(args) > 0 && args[0] == "toadant":
		os.Exit(run(args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	err := runTool(args)
	if err == nil {
		os.Exit(0)
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", filepath.Base(os.Args[0]), err)
	if errors.As(err, new(misuse)) {
		os.Exit(2)
	}
	os.Exit(1)
}

func runTool(args []string) error {
	if hasFlag(args, "h", "help") {
		printUsage()
		return nil
	}
	for _, t := range tools() {
		if hasFlag(args, t.keys...) {
			return t.run(args)
		}
	}
	if len(args) == 0 {
		printUsage()
	}
	return misused("nothing to do: want -arena, -p1 and -p2, or -train")
}

func hasFlag(args []string, names ...string) bool {
	return regexp.MustCompile(`(?m)^--?(` + strings.Join(names, "|") + `)(=|$)`).MatchString(lines(args...))
}

func printUsage() {
	for _, t := range tools() {
		flags := flag.NewFlagSet("", flag.ContinueOnError)
		t.define(flags)
		fmt.Fprintf(os.Stderr, "%s\n", t.usage)
		flags.PrintDefaults()
		fmt.Fprintln(os.Stderr)
	}
}

func (t tool) run(args []string) error {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	run := t.define(flags)
	if err := flags.Parse(args); err != nil {
		return misused(printable(err))
	}
	if flags.NArg() > 0 {
		return misused(fmt.Sprintf("unexpected argument %s: a command with spaces needs quotes", quote(flags.Arg(0))))
	}
	return run()
}

func isSet(flags *flag.FlagSet, name string) (set bool) {
	flags.Visit(func(f *flag.Flag) { set = set || f.Name == name })
	return set
}

// terms are what the arena and the referee play a game by.
type terms struct {
	kind    gridKind
	headers []header
	limit   time.Duration
	shelf   shelf
}

func defineTerms(flags *flag.FlagSet) *terms {
	t := new(terms)
	flags.StringVar((*string)(&t.kind), "grid", "shared", "the `kind` of grid, own or shared; no command is told")
	flags.DurationVar(&t.limit, "limit", siteLimit, "a later answer forfeits; the first gets 1s or more")
	flags.StringVar(&t.shelf.dir, "save", "", "add each game's record to this `folder`, for toadant -review")
	flags.Func("header", "play these `D/P/S,...` in turn, in place of the top league's headers", t.addHeaders)
	return t
}

func (t *terms) addHeaders(list string) error {
	for _, item := range strings.Split(list, ",") {
		var h header
		if err := h.Set(item); err != nil {
			return err
		}
		t.headers = append(t.headers, h)
	}
	return nil
}

func (t *terms) check() error {
	switch {
	case t.kind != ownGrid && t.kind != sharedGrid:
		return misused(fmt.Sprintf("-grid %s: want own or shared", quote(string(t.kind))))
	case t.limit <= 0:
		return misused(fmt.Sprintf("-limit %v: want more than 0", t.limit))
	case t.shelf.dir != "":
		return os.MkdirAll(t.shelf.dir, 0o755)
	}
	return nil
}

// header is the nth of -header, round and round, or without that flag one of the top league's.
func (t *terms) header(n uint64, dice *rand.Rand) header {
	if t.headers == nil {
		return topHeader(dice)
	}
	return t.headers[n%uint64(len(t.headers))]
}

func topHeader(dice *rand.Rand) header {
	least, most := topLeague().least, topLeague().most
	return header{
		dim:   least.dim + 2*dice.Intn((most.dim-least.dim)/2+1),
		picks: least.picks + dice.Intn(most.picks-least.picks+1),
		steps: least.steps + dice.Intn(most.steps-least.steps+1),
	}
}

// newDice depend on a seed and an index alone. They are hashed, as math/rand keeps only 31 bits of a seed.
func newDice(seed int64, index int) *rand.Rand {
	digest := sha256.Sum256([]byte(fmt.Sprint(seed, index)))
	return rand.New(rand.NewSource(int64(binary.BigEndian.Uint64(digest[:]))))
}

// seededJobs does n jobs, so many at once, and returns their results in order. Each job has dice of its own.
func seededJobs[T any](n, atOnce int, seed int64, job func(dice *rand.Rand) T) []T {
	results := make([]T, n)
	inParallel(n, atOnce, func(_, i int) { results[i] = job(newDice(seed, i)) })
	return results
}

// ---- Tool: the arena
//
// It plays games of two rounds, with the sides taking turns to open. Our side is a process just
// as a rival's command is: inside the arena it would have a warm heap, which decides games at a short clock.

const workLimit = 30 * time.Second // the -limit with -work, so that a busy machine changes no result

// self is the test program's path.
var self, _ = os.Executable()

// toadant is the command that runs this code with the given flags.
func toadant(flags string) string { return shellQuote(self) + " toadant " + flags }

type arena struct {
	*terms
	us, rival         string
	time              time.Duration
	work, games, jobs int
	sprt              float64
	seed              int64
}

func defineArena(flags *flag.FlagSet) func() error {
	a := &arena{terms: defineTerms(flags)}
	flags.StringVar(&a.rival, "arena", "",
		"the `rival`: a command, or random, greedy, loner or planner; loner+3 searches for its last 3 picks")
	flags.StringVar(&a.us, "us", "", "this `command` plays our side, in place of this code")
	flags.DurationVar(&a.time, "time", 20*time.Millisecond, "this code's time for a pick")
	flags.IntVar(&a.work, "work", 0, "this code's `walks` for a pick, in place of the time; -limit is then 30s")
	flags.IntVar(&a.games, "games", 100, "so `many` games of two rounds")
	flags.IntVar(&a.jobs, "jobs", 2, "so `many` at once")
	flags.Float64Var(&a.sprt, "sprt", 0, "stop on telling a margin of so many `tiles` from 0, with 5% errors")
	flags.Int64Var(&a.seed, "seed", 1, "another `number` gives other games")
	return func() error {
		switch {
		case a.rival == "" || a.games < 1 || a.time <= 0:
			return misused("want a rival, and more than 0 of -games and -time")
		case a.work < 0 || a.sprt < 0 || math.IsNaN(a.sprt):
			return misused("want 0 or more of -work and -sprt")
		case isSet(flags, "time") && (a.us != "" || a.work > 0), a.work > 0 && a.us != "":
			fmt.Fprintln(os.Stderr, "arena: warning: -time has no effect with -work, and neither has with -us")
		}
		if a.work > 0 && !isSet(flags, "limit") {
			a.limit = workLimit
		}
		if err := a.check(); err != nil {
			return err
		}
		return a.run(os.Stdout)
	}
}

// A numberedGame has its index in the match, from 0.
type numberedGame struct {
	index int
	game  game
}

// run plays the match, or up to an interrupt. Our own forfeit fails it, and so does a match in which no game
// reaches its end. The process must end after it, which ends any game under way.
func (a *arena) run(out io.Writer) error {
	finished, interrupt := make(chan numberedGame), make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt, syscall.SIGTERM)
	go inParallel(a.games, a.jobs, func(_, i int) { finished <- numberedGame{index: i, game: a.game(i)} })

	m := newMatch(a.ourName(), a.rival, a.gamesPerHeader())
	failure := a.collect(m, finished, interrupt, out)
	_, err := io.WriteString(out, m.summary(a.sprt))
	switch {
	case failure != nil:
		return failure
	case m.games() == 0 || m.us.forfeits > 0:
		return fmt.Errorf("the match fails with %s played to the end, and %s by us: %s",
			counted(m.games(), "game"), counted(m.us.forfeits, "forfeit"), m.lastForfeit)
	}
	return err
}

// collect counts the games in the order in which they began, so that the jobs change no result.
func (a *arena) collect(m *match, finished <-chan numberedGame, interrupt <-chan os.Signal, out io.Writer) error {
	waiting := map[int]game{}
	count := func(index int) error {
		g, found := waiting[index]
		if !found {
			return nil
		}
		delete(waiting, index)
		line := m.add(g, index)
		if err := a.shelf.add(fmt.Sprintf("# game %d of its match\n%v", index+1, g)); err != nil {
			return err
		}
		_, err := fmt.Fprintf(out, "game %d of %d: %s\n", index+1, a.games, line)
		return err
	}
	isDecided := func(next int) bool { return next%m.perSample == 0 && m.verdict(a.sprt) != undecided }
	for next := 0; next < a.games && !isDecided(next); {
		if _, found := waiting[next]; found {
			if err := count(next); err != nil {
				return err
			}
			next++
			continue
		}
		select {
		case g := <-finished:
			waiting[g.index] = g.game
		case <-interrupt:
			for ; len(waiting) > 0; next++ { // those behind a game that is still under way
				if err := count(next); err != nil {
					return err
				}
			}
			return fmt.Errorf("interrupted before the end of game %d", a.games)
		}
	}
	return nil
}

func (a *arena) ourName() string {
	if a.us == "" {
		return "toadant"
	}
	return a.us
}

func ourSide(game int) side { return side(game % 2) }

// gamesPerHeader is 2 with -header: each is played twice running, from both seats. Otherwise each game draws its own.
func (a *arena) gamesPerHeader() int {
	if a.headers != nil {
		return 2
	}
	return 1
}

// game plays the one with this index.
func (a *arena) game(index int) game {
	dice, us := newDice(a.seed, index), ourSide(index)
	r := record{header: a.header(uint64(index/a.gamesPerHeader()), dice), kind: a.kind}
	r.names[us] = a.ourName()
	r.names[us.other()] = a.rival
	commands := r.names
	if a.us == "" {
		commands[us] = toadant(fmt.Sprintf("-time %v -work %d -seed %d", a.time, a.work, dice.Int31()))
	}
	return a.play(r, commands, dice.Int63(), func(who side, line string) {
		speaker := "rival"
		if who == us {
			speaker = "us"
		}
		fmt.Fprintf(os.Stderr, "game %d, %s: %s\n", index+1, speaker, line)
	})
}

// A shelf is a folder of numbered records, or none if dir is empty.
type shelf struct {
	dir  string
	last int // number that is known to be taken
}

// add saves a record, or else puts it into the error.
func (s *shelf) add(text string) error {
	if s.dir == "" {
		return nil
	}
	if err := s.write(text); err != nil {
		return fmt.Errorf("%w; this game is not saved:\n%s", err, text)
	}
	return nil
}

// write leaves no part of a record behind if it fails, not even an empty file.
func (s *shelf) write(text string) error {
	file, err := s.claim()
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		os.Remove(file.Name())
	}
	return err
}

// claim opens a new file of the first number that is free, as other matches and referees may use the folder.
// That needs no link and no change of mode, which a virtual machine's shared folder may refuse.
func (s *shelf) claim() (*os.File, error) {
	for {
		s.last++
		path := filepath.Join(s.dir, fmt.Sprintf("game-%04d.txt", s.last))
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
}

// ---- Tool: a match's figures

const (
	z95         = 1.96 // standard errors either side of a mean that hold it 95 times in 100
	sprtErrors  = 0.05 // the chance of either wrong verdict
	sprtSamples = 20   // before which their variance is not trusted
	undecided   = "undecided"
)

// A match keeps the results. A forfeit or a copy of an earlier game says nothing of strength, so it is only counted.
type match struct {
	us, rival   party
	seen        map[string]bool // the games played to the end, with our side
	copies      int
	perSample   int      // games that are played for one
	samples     []sample // of the games that count
	points      float64
	picks       int // of each side in those
	lastForfeit string
}

// A sample is what the intervals and the sequential test take as independent: a game, or the two games of a header.
// Between bots that repeat themselves, the second of those is the first with its rounds swapped.
type sample struct {
	number int
	games  int     // that count; a forfeit, a copy or the match's end can leave one of two
	margin float64 // ours, in all of them together
}

// A party is one of the two in a match.
type party struct {
	name     string
	took     time.Duration // in the games that count
	forfeits int
}

func newMatch(us, rival string, perSample int) *match {
	return &match{us: party{name: us}, rival: party{name: rival}, perSample: perSample, seen: map[string]bool{}}
}

// add takes in the game with this index, which is above all earlier ones, and says what came of it.
func (m *match) add(g game, index int) string {
	us := ourSide(index)
	if g.foul != nil {
		fouler := &m.rival
		if g.fouler == us {
			fouler = &m.us
		}
		fouler.forfeits++
		m.lastForfeit = fmt.Sprint(quote(fouler.name), " forfeits: ", g.foul)
		return m.lastForfeit
	}
	margin, key := g.margin(us), fmt.Sprint(us, g)
	if m.seen[key] {
		m.copies++
		return fmt.Sprintf("%+d, a copy of an earlier game", margin)
	}
	m.seen[key] = true
	s := m.sampleFor(index)
	s.games++
	s.margin += float64(margin)
	m.points += 0.5 + 0.5*float64(clamp(-1, margin, 1))
	m.us.took += g.took[us]
	m.rival.took += g.took[us.other()]
	m.picks += len(g.record.picks) / 2
	return fmt.Sprintf("%+d, %.1f points so far", margin, m.points)
}

// sampleFor returns that of the latest game, and begins it if need be.
func (m *match) sampleFor(index int) *sample {
	number := index / m.perSample
	if len(m.samples) == 0 || m.samples[len(m.samples)-1].number != number {
		m.samples = append(m.samples, sample{number: number})
	}
	return &m.samples[len(m.samples)-1]
}

// games is how many count.
func (m *match) games() (n int) {
	for _, s := range m.samples {
		n += s.games
	}
	return n
}

// margins has each sample's mean. Where samples differ in size, each lies further from the games' mean the
// more games it has, so that they average to that mean and spread as its error does: a cluster-robust variance.
func (m *match) margins() (all []float64) {
	games, sum := float64(m.games()), 0.0
	for _, s := range m.samples {
		sum += s.margin
	}
	mean, usualSize := sum/games, games/float64(len(m.samples))
	for _, s := range m.samples {
		all = append(all, mean+(s.margin-mean*float64(s.games))/usualSize)
	}
	return all
}

// summary ends with the result, after lines that say what that rests on. Gain is that of the sequential test, or 0.
func (m *match) summary(gain float64) (text string) {
	games, verdict := m.games(), m.verdict(gain)
	if games > 0 {
		perPick := func(p party) float64 { return 1000 * p.took.Seconds() / float64(m.picks) }
		text += fmt.Sprintf("mean time for a pick: %.1f ms by us, %s, and %.1f ms by the rival\n",
			perPick(m.us), quote(m.us.name), perPick(m.rival))
	}
	if m.copies > 0 {
		text += fmt.Sprintf("a copy of an earlier game does not count, which leaves %d of %d\n", games, games+m.copies)
	}
	if m.perSample > 1 && games > 0 {
		text += fmt.Sprintf("a header's two games are one sample: %s in all\n", counted(len(m.samples), "sample"))
	}
	switch {
	case gain > 0 && len(m.samples) < sprtSamples:
		text += fmt.Sprintf("sequential test: it needs %d samples to say anything, and has %d\n",
			sprtSamples, len(m.samples))
	case gain > 0:
		text += fmt.Sprintf("sequential test, wrong %.0f%% of the time either way: %s\n", 100*sprtErrors, verdict)
	}
	if verdict != undecided {
		text += "the test has stopped the match, so the share and the margin lean towards its verdict\n"
	}
	return text + fmt.Sprintf("against %s: %s; forfeits: %d by us, %d by the rival\n",
		quote(m.rival.name), m.result(verdict), m.us.forfeits, m.rival.forfeits)
}

// result has no intervals after a verdict. The test stops when luck has taken the margin far, so they would not hold.
func (m *match) result(verdict string) string {
	games := m.games()
	if games == 0 {
		return "no game was played to the end"
	}
	share := m.points / float64(games)
	margin, interval := meanOf(m.margins())
	var ofShare, ofMargin string
	if verdict == undecided {
		low, high := boundsOf(share, float64(len(m.samples)))
		ofShare = fmt.Sprintf(" (%.1f to %.1f)", 100*low, 100*high)
	}
	if verdict == undecided && interval > 0 { // at 0 the samples show nothing of how far margins spread
		ofMargin = fmt.Sprintf(" ±%.1f", interval)
	}
	return fmt.Sprintf("%.1f%% of the points%s in %s, margin %+.1f%s",
		100*share, ofShare, counted(games, "game"), margin, ofMargin)
}

// verdict is that of a sequential probability ratio test of a margin of gain
// against one of 0. With a gain of 0 it stays undecided.
func (m *match) verdict(gain float64) string {
	n := float64(len(m.samples))
	if gain <= 0 || n < sprtSamples {
		return undecided
	}
	mean, variance := spreadOf(m.margins())
	logRatio := n * gain * (mean - gain/2) / math.Max(1, variance)
	switch bound := math.Log(1/sprtErrors - 1); {
	case logRatio >= bound:
		return fmt.Sprintf("a gain: the margin is nearer %+g than 0", gain)
	case logRatio <= -bound:
		return fmt.Sprintf("no gain: the margin is nearer 0 than %+g", gain)
	}
	return undecided
}

// spreadOf gives a single value a variance of 0.
func spreadOf(values []float64) (mean, variance float64) {
	n := float64(len(values))
	for _, v := range values {
		mean += v
	}
	mean /= n
	for _, v := range values {
		variance += (v - mean) * (v - mean) / math.Max(1, n-1)
	}
	return mean, variance
}

// meanOf returns the mean and the half-width of its 95% interval, which is 0 if the values are all alike.
func meanOf(values []float64) (mean, interval float64) {
	mean, variance := spreadOf(values)
	if variance == 0 {
		return mean, 0
	}
	n := float64(len(values))
	return mean, t95(n-1) * math.Sqrt(variance/n)
}

// t95 takes the place of z95 where the variance is itself estimated, with so many
// degrees of freedom. It sums the density of Student's t outwards until that holds 95%.
func t95(freedom float64) (t float64) {
	const step = 1e-3
	above, _ := math.Lgamma((freedom + 1) / 2)
	below, _ := math.Lgamma(freedom / 2)
	peak := math.Exp(above-below) / math.Sqrt(freedom*math.Pi)
	for held := 0.0; held < 0.95; t += step {
		middle := t + step/2
		held += 2 * step * peak * math.Pow(1+middle*middle/freedom, -(freedom+1)/2)
	}
	return t
}

// boundsOf is Wilson's 95% interval for a share of the points, which holds near 0 and 1 too.
func boundsOf(share, samples float64) (low, high float64) {
	pull := z95 * z95 / samples // towards a half
	centre := share + pull/2
	radius := z95 * math.Sqrt((share*(1-share)+pull/4)/samples)
	return math.Max(0, centre-radius) / (1 + pull), (centre + radius) / (1 + pull)
}

// ---- Tool: one game

// A contestant picks for one side of one game.
type contestant func(r round, kind gridKind) (tile, error)

// A game is played to its end, or to the first illegal, late or missing pick.
type game struct {
	record record           // of the legal picks
	scores [2]int           // by side, of the finished rounds
	took   [2]time.Duration // by side
	foul   error
	fouler side
}

func (g game) margin(s side) int { return g.scores[s] - g.scores[s.other()] }

// String is the game's record, with its comments.
func (g game) String() string {
	r := g.record
	text := fmt.Sprintf("# A is %q, and B is %q\n# the grid was %s\n%v", r.names[sideA], r.names[sideB], r.kind, r)
	if g.foul != nil {
		text += fmt.Sprintf("# %v forfeits: %v\n", g.fouler, g.foul)
	}
	return text
}

func (r record) String() string {
	text := fmt.Sprintln(r.header.dim, r.header.picks, r.header.steps)
	for _, t := range r.picks {
		text += r.header.name(t) + "\n"
	}
	return text
}

// play fills in an empty record. As the site does, it starts both commands before the first turn. The seed
// is for built-in rivals. A game that a pause of the arena has spoilt is played again.
func (t *terms) play(r record, commands [2]string, seed int64, stderr func(who side, line string)) game {
	bots := map[side]*bot{}
	start := func(who side) contestant {
		if rival, found := builtIn(commands[who], r.header, seed+int64(who), rivalWork); found {
			return rival
		}
		bots[who] = startBot(commands[who], r.header, t.limit, func(line string) { stderr(who, line) })
		return bots[who].pick
	}
	g := r.play(start(sideA), start(sideB))
	for who, b := range bots {
		b.stop()
		g.took[who] -= b.paused
	}
	if errors.Is(g.foul, errPaused) {
		return t.play(r, commands, seed, stderr)
	}
	return g
}

func playShared(h header, a, b contestant) game {
	return record{header: h, kind: sharedGrid}.play(a, b)
}

// play fills in an empty record.
func (r record) play(a, b contestant) (g game) {
	players := [2]contestant{sideA: a, sideB: b}
	for !r.finished() {
		due, now := r.due(), r.before(len(r.picks))
		asked := time.Now()
		pick, err := players[due.side()](now, r.kind)
		g.took[due.side()] += time.Since(asked)
		if pick != noTile && !now.allows(r.kind, pick) {
			err = fmt.Errorf("%s: the tile is taken", quote(r.header.name(pick)))
		}
		if err != nil {
			g.foul = fmt.Errorf("header %v, round %d, pick %d: %w", r.header, due.round, due.number, err)
			g.fouler = due.side()
			break
		}
		r.picks = append(r.picks, pick)
	}
	g.record = r
	g.scores = r.totals()
	return g
}

// ---- Tool: bots behind commands

const (
	firstLimit = time.Second           // for a bot's first answer, as on CodinGame
	lateWait   = time.Second           // past the limit, to learn how late an answer is
	pauseTick  = 20 * time.Millisecond // between looks at the clock; twice as long a gap was a pause of the arena
)

// A bot is a contestant behind a command, which runs until stop.
type bot struct {
	header header
	limit  time.Duration
	now    func() time.Time

	process *process
	broken  error         // why there is no process
	picks   int           // so far
	paused  time.Duration // for which the arena has stood still, waiting for it
}

var errPaused = errors.New("the arena was paused")

func startBot(command string, h header, limit time.Duration, stderr func(line string)) *bot {
	b := &bot{header: h, limit: limit, now: time.Now}
	b.process, b.broken = startProcess(command, stderr)
	return b
}

func (b *bot) stop() {
	if b.process != nil {
		b.process.stop()
	}
}

func (b *bot) pick(r round, _ gridKind) (tile, error) {
	h := b.header
	if b.broken != nil {
		return noTile, b.broken
	}
	if b.picks == 0 {
		fmt.Fprintf(b.process.in, "%d\n%d\n%d\n", h.dim, h.picks, h.steps)
	}
	row, col := weOpen, weOpen
	if len(r.theirs) > 0 {
		row, col = h.rowCol(r.theirs[len(r.theirs)-1])
	}
	answer, err := b.ask(row, col)
	if err != nil {
		return noTile, err
	}
	pick := integers(answer)
	if len(pick) != 2 || strings.ContainsAny(answer, ",;/()") || !h.has(pick[0], pick[1]) {
		return noTile, fmt.Errorf("%s is no tile", quote(answer))
	}
	b.picks++
	if r.seat == first && b.picks == h.picks { // it has opened round one, and made its last pick there
		_, err = b.ask(roundOver, roundOver)
	}
	return h.tile(pick[0], pick[1]), err
}

// ask returns the answer to a turn. One that is late only by as long as the arena stood still is errPaused.
func (b *bot) ask(row, col int) (string, error) {
	limit := b.limit
	if b.picks == 0 {
		limit = max(limit, firstLimit)
	}
	asked := b.now()
	fmt.Fprintln(b.process.in, row, col) // if this fails, so does the answer
	w := b.await(asked, limit+lateWait)
	b.paused += w.paused

	out, took := b.process.out, w.took.Round(time.Millisecond)
	switch {
	case !w.ended:
		return "", fmt.Errorf("late: no answer in %v, and the limit is %v", took, limit)
	case errors.Is(out.Err(), bufio.ErrTooLong):
		return "", errors.New("its answer is an over-long line, of more than 64 KB")
	case !w.answered:
		return "", errors.New("it has quit")
	case w.took-w.paused > limit:
		return "", fmt.Errorf("late: %s came after %v, and the limit is %v", quote(out.Text()), took, limit)
	case w.took > limit:
		return "", errPaused
	}
	return out.Text(), nil
}

// A wait is how one for a line went.
type wait struct {
	ended, answered bool // it ends without an answer if the bot's output does
	took, paused    time.Duration
}

// await waits for the bot's next line for so long at most, not counting the arena's own pauses.
func (b *bot) await(asked time.Time, patience time.Duration) (w wait) {
	scanned := make(chan bool, 1)
	go func() { scanned <- b.process.out.Scan() }()
	ticks := time.NewTicker(pauseTick)
	defer ticks.Stop()
	for !w.ended && w.took-w.paused < patience {
		select {
		case w.answered = <-scanned:
			w.ended = true
		case <-ticks.C:
		}
		gap := b.now().Sub(asked) - w.took
		w.took += gap
		if gap > 2*pauseTick {
			w.paused += gap
		}
	}
	return w
}

// A process is a running command, in a process group of its own.
type process struct {
	cmd   *exec.Cmd
	in    io.Writer
	out   *bufio.Scanner
	leash *os.File      // the group is killed when this is closed, which it is however the arena ends
	heard chan struct{} // closed at the end of the command's stderr
}

// leashed runs its argument, beside a watcher that kills their group at the end of file 3.
const leashed = `{ read -r _ <&3; kill -s KILL 0; } >/dev/null 2>&1 & exec sh -c "$1" 3<&-`

func startProcess(command string, stderr func(line string)) (*process, error) {
	cmd := exec.Command("sh", "-c", leashed, "sh", command)
	collar, leash, err := os.Pipe()
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	remarks, remarksErr := cmd.StderrPipe()
	if err != nil || inErr != nil || outErr != nil || remarksErr != nil {
		return nil, errors.New("no pipe can be opened: try fewer -jobs")
	}
	defer collar.Close()
	cmd.ExtraFiles = []*os.File{collar}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // so that Ctrl+C does not make it forfeit first
	if err := cmd.Start(); err != nil {
		leash.Close()
		return nil, err
	}
	p := &process{cmd: cmd, in: in, out: scanLines(out), leash: leash, heard: make(chan struct{})}
	go p.relay(remarks, stderr)
	return p, nil
}

func (p *process) relay(remarks io.Reader, stderr func(line string)) {
	defer close(p.heard)
	lines := bufio.NewReaderSize(remarks, maxLine) // a longer line comes in pieces
	for {
		line, _, err := lines.ReadLine()
		if err != nil {
			return
		}
		stderr(string(line))
	}
}

func (p *process) stop() {
	p.leash.Close()
	select {
	case <-p.heard:
	case <-time.After(lateWait): // a process that has left the group holds the pipe open
	}
	p.cmd.Process.Kill() // in case it has ended its watcher
	p.cmd.Wait()         // which closes the pipe
	<-p.heard
}

// ---- Tool: contestants without a process

const rivalWork = 2000 // for each searched pick of a built-in rival

// builtIn returns the rival of that name, if there is one: an opening, and after a + the number of
// last picks for which it searches the shared grid instead, with so much work. Only greedy knows the kind of grid.
func builtIn(name string, h header, seed int64, work int) (rival contestant, found bool) {
	parts := regexp.MustCompile(`^(greedy|random|loner|planner)(?:\+(\d{1,4}))?$`).FindStringSubmatch(name)
	if parts == nil {
		return nil, false
	}
	switch parts[1] {
	case "greedy":
		rival = greedy(h)
	case "random":
		dice := newDice(seed, 0)
		rival = func(r round, _ gridKind) (tile, error) { return randomPick(r, dice), nil }
	case "loner":
		rival = loner(h)
	case "planner":
		rival = planning(h)
	}
	if last, _ := strconv.Atoi(parts[2]); last > 0 {
		rival = finishing(rival, last, searching(h, learnedModel(), work, seed))
	}
	return rival, true
}

// finishing plays as opening does, and its last picks of a round as ending does.
func finishing(opening contestant, last int, ending contestant) contestant {
	return func(r round, kind gridKind) (tile, error) {
		if r.picksLeft() <= last {
			return ending(r, kind)
		}
		return opening(r, kind)
	}
}

// imagined is the shared grid of a round. On own grids both may have a tile, which then counts as the mover's.
func imagined(r round) round {
	var theirs []tile
	for _, t := range r.theirs {
		if !contains(r.ours, t) {
			theirs = append(theirs, t)
		}
	}
	r.theirs = theirs
	return r
}

// searching is this code at fixed work, playing a shared grid.
func searching(h header, m model, work int, seed int64) contestant {
	s := newSearcher(h, m, seed, newMemory(work))
	return func(r round, _ gridKind) (tile, error) {
		p := imagined(r).position(sharedGrid)
		return s.choose(&p, &budget{limit: work}).pick, nil
	}
}

// options are the forks of p, or with none a white tile.
func (w *walker) options(p *position) []tile {
	route := w.trace(p, everyFork)
	if len(route.forks) == 0 {
		return []tile{w.quietTile(p, route)}
	}
	return route.tiles()
}

// bestAtOnce is the pick that gives p's mover the most if the ant walks next.
func (w *walker) bestAtOnce(p position, picks []tile) (best tile) {
	most := math.MinInt
	for _, t := range picks {
		p.play(t)
		ofFirst := w.trace(&p, everyFork).margin
		p.undo(t)
		if margin := ofFirst * p.mover().sign(); margin > most {
			best, most = t, margin
		}
	}
	return best
}

// greedy picks as if no pick were to follow.
func greedy(h header) contestant {
	w := newWalker(h)
	return func(r round, kind gridKind) (tile, error) {
		p := r.position(kind)
		return w.bestAtOnce(p, w.options(&p)), nil
	}
}

// freeTiles are those that neither player has.
func freeTiles(r round) []tile {
	p := imagined(r).position(sharedGrid)
	return r.tilesOf(&p.grid, white)
}

// loner is greedy for its own grid, but keeps off the opponent's tiles.
func loner(h header) contestant {
	w := newWalker(h)
	return func(r round, _ gridKind) (tile, error) { return w.bestAtOnce(r.position(ownGrid), freeTiles(r)), nil }
}

// planning follows the best plan for its own grid that keeps off the opponent's tiles.
func planning(h header) contestant {
	p := newPlanner(h)
	return func(r round, _ gridKind) (tile, error) {
		g := imagined(r).shyGrid()
		return p.choose(&g, r.picksLeft(), &budget{limit: 1000}).picks[0], nil
	}
}

// randomPick is a free tile, within 4 rows and columns of the centre while there is one.
func randomPick(r round, dice *rand.Rand) tile {
	free := freeTiles(r)
	dice.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	near := rectangle{top: r.dim/2 - 4, bottom: r.dim/2 + 4, left: r.dim/2 - 4, right: r.dim/2 + 4}
	for _, t := range free {
		if row, col := r.rowCol(t); row >= near.top && row <= near.bottom && col >= near.left && col <= near.right {
			return t
		}
	}
	return free[0]
}

// ---- Tool: the referee
//
// It plays one game for cg-brutaltester, psyleague or cgarena. Those take
// anything on its stderr for an error, so the bots' goes to the log.

const keptStderr = 256 << 10 // bytes of each bot's, from the end

type referee struct {
	*terms
	commands [2]string // by side
	seed     int64
	logFile  string
	show     bool
}

func defineReferee(flags *flag.FlagSet) func() error {
	r := &referee{terms: defineTerms(flags), seed: time.Now().UnixNano()}
	flags.StringVar(&r.commands[sideA], "p1", "", "the `command` that opens")
	flags.StringVar(&r.commands[sideB], "p2", "", "the other `command`")
	flags.Func("seed", "this `number` fixes the header, which is otherwise random", r.setSeed)
	flags.Func("d", "the same, written `seed=N`", r.setSeed)
	flags.StringVar(&r.logFile, "l", "", "this `file` gets the scores, any forfeit and each stderr's end, as JSON")
	flags.BoolVar(&r.show, "s", false, "write the record to stderr")
	flags.Int("league", 0, "is ignored")
	return func() error {
		if r.commands[sideA] == "" || r.commands[sideB] == "" {
			return misused("want both -p1 COMMAND and -p2 COMMAND")
		}
		if err := r.check(); err != nil {
			return err
		}
		if err := r.checkLog(); err != nil {
			return misused("-l: " + printable(err))
		}
		return r.run()
	}
}

func (r *referee) setSeed(text string) (err error) {
	r.seed, err = strconv.ParseInt(strings.TrimPrefix(strings.TrimSpace(text), "seed="), 10, 64)
	return err
}

// checkLog finds out before the game whether the log can be written.
func (r *referee) checkLog() error {
	if r.logFile == "" {
		return nil
	}
	file, err := os.OpenFile(r.logFile, os.O_WRONLY|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	return file.Close()
}

func (r *referee) run() error {
	empty := record{header: r.header(uint64(r.seed), newDice(r.seed, 0)), kind: r.kind, names: r.commands}
	var tails [2]tail
	g := r.play(empty, r.commands, r.seed, func(who side, line string) { tails[who].add(line) })
	log := refereeLog{
		Scores: map[side]int{sideA: g.scores[sideA], sideB: g.scores[sideB]},
		Errors: map[side][]string{sideA: tails[sideA].lines(), sideB: tails[sideB].lines()},
	}
	if g.foul != nil {
		log.Scores[g.fouler] = -1
		log.Errors[g.fouler] = append(log.Errors[g.fouler], fmt.Sprint("referee: forfeits: ", g.foul))
	}
	switch {
	case r.show:
		fmt.Fprint(os.Stderr, g)
	case g.foul != nil && isTerminal(os.Stderr): // which no match tool reads
		fmt.Fprintf(os.Stderr, "%s forfeits: %v%s\n", quote(r.commands[g.fouler]), g.foul, tails[g.fouler].lastWords())
	}
	if _, err := fmt.Printf("%d\n%d\n", log.Scores[sideA], log.Scores[sideB]); err != nil {
		return err
	}
	if r.logFile != "" {
		text, _ := json.Marshal(log) // numbers and strings cannot fail
		if err := os.WriteFile(r.logFile, text, 0o644); err != nil {
			return err
		}
	}
	return r.shelf.add(g.String())
}

type refereeLog struct {
	Scores map[side]int      `json:"scores"`
	Errors map[side][]string `json:"errors"`
}

// A tail keeps the end of a bot's stderr.
type tail struct {
	text    []byte
	written int
}

func (t *tail) add(line string) {
	t.text = append(t.text, line+"\n"...)
	t.text = t.text[max(0, len(t.text)-keptStderr):]
	t.written += len(line) + 1
}

// lastWords ends a message with the last line, if there is one.
func (t *tail) lastWords() string {
	lines := t.lines()
	if len(lines) == 0 {
		return ""
	}
	return "; its stderr ends with " + quote(lines[len(lines)-1])
}

func (t *tail) lines() []string {
	lines := strings.FieldsFunc(string(t.text), func(r rune) bool { return r == '\n' })
	if t.written == len(t.text) {
		return lines
	}
	return append([]string{fmt.Sprintf("referee: cut to the last %d of %d bytes", len(t.text), t.written)}, lines...)
}

// ---- Tool: the trainer
//
// A model has three parts, and each is made anew by one stage, which leaves the other two as they are:
//
//   - -train makes the net, from random weights. It plays quick games against itself, and learns
//     what the search came to expect near the end of each round.
//   - -tune makes the prior, from even odds. It plays long games with that net, and learns from
//     analyses of the positions that those searches were about to expand.
//   - -spar makes the settings, from firstSettings, by the results of games.
//
// Stop it at any time: the same command goes on from its last checkpoint, as does one that asks
// for more. The result depends on the seed, and not on the jobs or on where it was stopped.

// A trainer makes one model.
type trainer struct {
	recipe
	netRounds  int // with 0 of any of these, its stage is left out
	priorGames int
	sparGames  int

	seed  int64
	jobs  int
	force bool
	dir   string // of the checkpoints
	log   io.Writer
}

// A recipe has the methods of the three stages, and a match that their result must pass.
type recipe struct {
	net, prior          schedule
	sparring            sparring
	gateGames, gateWork int // against the model in ant.go
}

// fullRecipe gives the net a rough prior of its own to play with. The prior that is shipped
// is made in games long enough for history to be as it is in play.
func fullRecipe() recipe {
	return recipe{
		net: schedule{
			games: 100, growth: 12, work: 500, moreWork: 24, lookouts: 0.015, sharpness: 0.7,
			batches: 100, moreBatches: 1, netSamples: 128, priorSamples: 2, rate: 0.004, keptShare: 0.65,
		},
		prior: schedule{
			games: 6, growth: 2, work: 40_000, lookouts: 12, sharpness: 1,
			batches: 100, moreBatches: 8, priorSamples: 128, rate: 0.015, keptShare: 0.9,
		},
		sparring:  sparring{batch: 100, work: 32_000},
		gateGames: 300,
		gateWork:  5000,
	}
}

func defineTrainer(flags *flag.FlagSet) func() error {
	tr := &trainer{recipe: fullRecipe(), log: os.Stderr}
	cache, _ := os.UserCacheDir() // or else the working folder
	flags.IntVar(&tr.netRounds, "train", 0, "make the net, by so many `rounds` of quick self-play")
	flags.IntVar(&tr.priorGames, "tune", 0, "make the prior, from the analyses of so many `games`")
	flags.IntVar(&tr.sparGames, "spar", 0, "make the settings, by the results of so many `games`")
	flags.BoolVar(&tr.force, "force", false, "write the new model even if it loses to the one there")
	flags.StringVar(&tr.dir, "data", filepath.Join(cache, "toadant"), "the `folder` for the checkpoints' folders")
	flags.Int64Var(&tr.seed, "seed", 1, "another `number` gives other weights")
	flags.IntVar(&tr.jobs, "jobs", runtime.NumCPU(), "so `many` games at once")
	return func() error {
		switch {
		case tr.netRounds < 0 || tr.priorGames < 0 || tr.sparGames < 0 || tr.netRounds+tr.priorGames+tr.sparGames == 0:
			return misused("want one of -train, -tune and -spar above 0, and none below")
		case tr.netRounds%2 == 1:
			return misused("-train: want an even number, as a game has two rounds")
		}
		return tr.run("ant.go")
	}
}

// run makes a model and ships it into file. It first checks that it can.
func (tr trainer) run(file string) error {
	old, fits, err := readCandidate(file)
	if err != nil {
		return err
	}
	if err := checkWritable(file); err != nil {
		return err
	}
	if !fits && (tr.netRounds == 0 || tr.priorGames == 0) {
		return fmt.Errorf("the weights in %s do not fit the code: -train and -tune together make new ones", file)
	}
	c, err := tr.remake(old)
	if err != nil {
		return err
	}
	if fits && !tr.force && tr.isWeaker(c, old) {
		return fmt.Errorf("the new model is weaker: its checkpoints stay in %q, and -force writes it", tr.dir)
	}
	if err := c.ship(file); err != nil {
		return err
	}
	fmt.Fprintf(tr.log, "%s has the new model; TestPicksAndWorkArePinned fails until it has its digest\n", file)
	return nil
}

// remake returns c with the parts that are asked for made anew.
func (tr trainer) remake(c candidate) (candidate, error) {
	command := "./arena"
	if tr.netRounds > 0 {
		made, err := tr.net.learn(tr, tr.checkpoints("train", nil), randomNet(tr.seed), tr.netRounds/2)
		if err != nil {
			return c, err
		}
		copy(c.weights.ofNet(), made.ofNet())
		command += fmt.Sprint(" -train ", tr.netRounds)
	}
	if tr.priorGames > 0 {
		var onlyNet weights
		copy(onlyNet.ofNet(), c.weights.ofNet())
		made, err := tr.prior.learn(tr, tr.checkpoints("tune", onlyNet[:]), parametersOf(&onlyNet), tr.priorGames)
		if err != nil {
			return c, err
		}
		copy(c.weights.ofPrior(), made.ofPrior())
		command += fmt.Sprint(" -tune ", tr.priorGames)
	}
	if tr.sparGames > 0 {
		made, err := tr.sparring.learn(tr, tr.checkpoints("spar", c.weights[:]), &c.weights, tr.sparGames)
		if err != nil {
			return c, err
		}
		c.settings = made
		command += fmt.Sprint(" -spar ", tr.sparGames)
	}
	if tr.netRounds > 0 && tr.priorGames > 0 && tr.sparGames > 0 {
		c.commands = "" // nothing of the earlier model is left
	}
	c.commands += fmt.Sprintf("//\t%s -seed %d -force\n", command, tr.seed)
	return c, nil
}

func (w *weights) ofNet() []weight   { return w[:clueWeights] }
func (w *weights) ofPrior() []weight { return w[clueWeights:] }

// isWeaker is true if c clearly loses a match against old.
func (tr trainer) isWeaker(c, old candidate) bool {
	ours, theirs := newModel(&c.weights, c.settings), newModel(&old.weights, old.settings)
	margins := seededJobs(tr.gateGames, tr.jobs, tr.seed, func(dice *rand.Rand) float64 {
		return float64(ours.against(theirs, tr.gateWork, dice))
	})
	margin, interval := meanOf(margins)
	fmt.Fprintf(tr.log, "against the shipped model its margin is %+.1f ±%.1f, in %d games at %d walks\n",
		margin, interval, tr.gateGames, tr.gateWork)
	return margin+interval < 0
}

// against plays a game of the top league, and returns m's margin.
func (m model) against(rival model, work int, dice *rand.Rand) int {
	h := topHeader(dice)
	g := playShared(h, searching(h, m, work, dice.Int63()), searching(h, rival, work, dice.Int63()))
	return g.margin(sideA)
}

// ---- Tool: a schedule of generations
//
// Each generation plays games against itself, and then fits the weights to the latest games.
// The net lacks games more than size, so each is larger than the last, and fits most of the earlier ones.
// Shorter searches in these games give a weaker net.

// A schedule says how the generations of -train or -tune play and learn.
type schedule struct {
	games          int     // of a generation at least
	growth         int     // a generation plays a game for every so many before it
	work, moreWork int     // for a pick, and added by each generation
	lookouts       float32 // for a position to analyse, after each search; about a quarter find one
	sharpness      float32 // the power of the prior's odds in self-play; less gives the net more varied games

	batches, moreBatches     int // of samples in a generation, and added for each of its games
	netSamples, priorSamples int // in a shard of a batch; with none for it the net stays as it is
	rate                     float32
	keptShare                float64 // of the games, the latest, that a generation fits
}

// A generation is the checkpoint after one.
type generation struct {
	Made      dataset
	Optimiser *optimiser
}

// A dataset is what samples are drawn from.
type dataset struct {
	Rounds   []playedRound
	Analyses []analysis
}

func (d dataset) with(more dataset) dataset {
	return dataset{Rounds: append(d.Rounds, more.Rounds...), Analyses: append(d.Analyses, more.Analyses...)}
}

// latest is that share of d, from its end.
func (d dataset) latest(share float64) dataset {
	from := func(n int) int { return int((1 - share) * float64(n)) }
	return dataset{Rounds: d.Rounds[from(len(d.Rounds)):], Analyses: d.Analyses[from(len(d.Analyses)):]}
}

// randomNet values every position at par, and every pick alike.
func randomNet(seed int64) (w parameters) {
	dice := newDice(seed, 0)
	for i := range w[:outputWeights] { // units that started alike would stay alike
		w[i] = 0.05 * float32(dice.NormFloat64())
	}
	return w
}

// learn returns the weights after so many games, beginning from start.
func (c schedule) learn(tr trainer, saved checkpoints, start parameters, games int) (*weights, error) {
	o, all := &optimiser{Weights: start}, dataset{}
	for done := 0; done < games; {
		n := min(max(c.games, done/c.growth), games-done)
		g, err := resume(saved, leg{done: done, games: n, total: games}, func() generation {
			return c.generation(tr, o, all, n)
		})
		if err != nil {
			return nil, err
		}
		o = g.Optimiser
		all = all.with(g.Made)
		done += n
	}
	return o.Weights.rounded(), nil
}

// generation plays so many more games, reports the losses on those, and then moves o to fit the latest.
func (c schedule) generation(tr trainer, o *optimiser, earlier dataset, games int) generation {
	o.Generations++
	c.work += c.moreWork * o.Generations
	dice := newDice(tr.seed, o.Generations)
	m := o.model(c.sharpness)
	played := seededJobs(games, tr.jobs, dice.Int63(), func(dice *rand.Rand) dataset {
		return c.selfPlay(trainingHeader(dice), m, dice)
	})
	var made dataset
	for _, game := range played {
		made = made.with(game)
	}

	w := parametersOf(o.Weights.rounded())
	unseen := (&sampler{model: m}).accumulate(&w, made, 8*games, 1+len(made.Analyses)/4, newDice(0, 0))
	fmt.Fprintf(tr.log, "losses on new games: %v; ", unseen)

	o.fit(c, earlier.with(made).latest(c.keptShare), c.batches+c.moreBatches*games, tr.jobs, dice)
	return generation{Made: made, Optimiser: o}
}

// trainingHeader is mostly the top league's. The rest are long walks with few picks, and headers of any kind.
func trainingHeader(dice *rand.Rand) header {
	switch kind := dice.Intn(8); {
	case kind > 1:
		return topHeader(dice)
	case kind == 1:
		return header{dim: 19 + dice.Intn(18), picks: 8 + dice.Intn(10), steps: 200 + dice.Intn(120)}
	}
	dim := 7 + dice.Intn(1+dice.Intn(maxDim-7))
	longest := usualSteps
	if dice.Intn(16) == 0 {
		longest = maxSteps - 40
	}
	return header{dim: dim, picks: 3 + dice.Intn(min(30, dim*dim/4)), steps: 30 + dice.Intn(longest)}
}

// ---- Tool: self-play, which teaches the net

const (
	// Most positions that a search evaluates follow a bad pick, so self-play needs those too.
	strayEvery  = 8  // picks; more often at the start of a round, or the net would see only its favourite openings
	wildOpening = 12 // most picks at the start of a round that are random early forks

	// A target is a lambda-return, with a lambda of 1 before the last picks: with less
	// the net learns to copy its own errors. With more in those, it learns their luck.
	lateLambda = 0.6
	luckyLeft  = 8 // picks

	usualThreatBonus = 0.25 // tiles for a tile of the top threats, late in a round
	mostThreatBonus  = 0.3  // of the players of self-play
)

// plainSettings take the weights as they are, and suit quick games.
func plainSettings() settings {
	return settings{
		exploration: 9, caution: 5,
		centreFactor: 1, leadFactor: 1, stepFactor: 1,
		sharpness: 1, historyFactor: 1, scoreFactor: 1, walkFactor: 1,
	}
}

// withThreatBonus has a bonus for the top threats, of up to so much a tile. Few threats
// last from the opening, and near the end quick games show what they are worth.
func (s settings) withThreatBonus(most float32) settings {
	s.lateBonus.threats = most
	s.middleBonus.threats = most / 2
	return s
}

// withThreatBonus leaves m as it is, and is quicker than a new model.
func (m model) withThreatBonus(most float32) model {
	n, s := *m.net, m.settings.withThreatBonus(most)
	for left := range n.bonuses {
		n.bonuses[left] = s.bonusAt(left)
	}
	return model{net: &n, settings: s}
}

// A playedRound may stop anywhere. Its targets are the second player's margin to expect before each pick.
type playedRound struct {
	Dim, Picks, Steps int
	Played            []tile
	Targets           []float32
}

func newPlayedRound(h header, played []tile) playedRound {
	return playedRound{Dim: h.dim, Picks: h.picks, Steps: h.steps, Played: played}
}

func (r *playedRound) header() header { return header{dim: r.Dim, picks: r.Picks, steps: r.Steps} }

// A selfPlay is one game of a model against itself, with stray picks.
type selfPlay struct {
	schedule schedule
	header   header
	dice     *rand.Rand
	pricer   *searcher // of the strays; it has no bonus, which the net must not learn
	teacher  *searcher // of the analyses
	made     dataset
}

// selfPlay gives each side a bonus of its own, so that the net sees unlike players.
func (c schedule) selfPlay(h header, m model, dice *rand.Rand) dataset {
	newPlayer := func() *searcher {
		return newSearcher(h, m.withThreatBonus(mostThreatBonus*dice.Float32()), dice.Int63(), newMemory(c.work))
	}
	a, b := newPlayer(), newPlayer()
	game := selfPlay{
		schedule: c,
		header:   h,
		dice:     dice,
		pricer:   newSearcher(h, m.withThreatBonus(0), 0, newMemory(c.work/4)),
		teacher:  newSearcher(h, m, 0, newMemory(maxTiles)),
	}
	game.playRound(a, b)
	game.playRound(b, a)
	return game.made
}

func (g *selfPlay) playRound(mover, other *searcher) {
	var played []tile
	var margins, gifts []float32 // the second player's, by pick
	wildPicks := g.dice.Intn(1 + g.dice.Intn(wildOpening))
	for p := g.header.opening(); p.left > 0; mover, other = other, mover {
		best := mover.choose(&p, &budget{limit: g.schedule.work})
		pick := best.pick
		wild := len(played) < wildPicks
		if p.left > 1 && (wild || g.dice.Intn(min(2+len(played), strayEvery)) == 0) {
			pick = mover.stray(&p, best.root, wild || g.dice.Intn(4) == 0, g.dice)
		}
		forSecond := -float32(p.mover().sign())
		margins = append(margins, forSecond*best.margin)
		gifts = append(gifts, forSecond*g.gain(p, pick, best.pick))
		g.lookOut(mover, best.root, p, played)
		played = append(played, pick)
		p.play(pick)
	}
	r := newPlayedRound(g.header, played)
	r.Targets = targets(margins, gifts)
	g.made.Rounds = append(g.made.Rounds, r)
}

// stray is an early fork if wild, and otherwise any pick that the search of p has tried.
func (s *searcher) stray(p *position, root *node, wild bool, dice *rand.Rand) tile {
	forks := s.walker.trace(p, 1+dice.Intn(earlyForks)).forks
	if wild && len(forks) > 0 {
		return forks[dice.Intn(len(forks))].tile()
	}
	return s.tree.edgesOf(root)[dice.Intn(int(root.tried))].tile
}

// gain is what p's mover has more after pick than after best. For a stray it is as a rule negative.
func (g *selfPlay) gain(p position, pick, best tile) float32 {
	if pick == best {
		return 0
	}
	worth := func(t tile) float32 { return g.pricer.worth(p, t, &budget{limit: g.schedule.work / 2}) }
	return worth(pick) - worth(best)
}

// worth searches on from a pick of p's mover that is not the round's last, and returns that player's margin.
func (s *searcher) worth(p position, pick tile, allowed *budget) float32 {
	p.play(pick)
	return -s.choose(&p, allowed).margin
}

// lookOut analyses positions that the search of p, which followed these picks, would expand next.
func (g *selfPlay) lookOut(s *searcher, root *node, p position, played []tile) {
	if p.left == 1 || g.header.steps > usualSteps {
		return
	}
	for n := int(g.schedule.lookouts + g.dice.Float32()); n > 0; n-- {
		if line, found := s.nextExpansion(root, p, lookoutVisits); found {
			picks := append(append([]tile(nil), played...), line...)
			g.made.Analyses = append(g.made.Analyses, analyse(g.teacher, s, picks))
		}
	}
}

// targets are the margins that the search saw, each corrected by every later change
// of mind that was no gift: what a stray pick gave away, against the best.
func targets(margins, gifts []float32) []float32 {
	all := append([]float32(nil), margins...)
	var change float32
	for i := len(all) - 2; i >= 0; i-- {
		change += margins[i+1] - margins[i] - gifts[i]
		if len(all)-i <= luckyLeft {
			change *= lateLambda
		}
		all[i] += change
	}
	return all
}

// ---- Tool: analyses, which teach the prior
//
// A search mostly tries what the prior already likes, and so cannot show what that
// overlooks. An analysis therefore evaluates every proposed pick, and then searches
// by those values more than by the prior. Its position is one from deep in a search,
// with the history that it had there, as that is where the prior does its work.

const (
	lookoutVisits  = 20   // between two looks for a position, so that those differ
	analysisVisits = 250  // after every pick has been evaluated
	priorTrust     = 0.25 // the power of the prior's odds in an analysis
	valueTrust     = 0.5  // added to a logit for each tile of the pick's first value
	emphasis       = 1.5  // a pick's share of the sample is its visits to this power
	historyUnit    = 24   // levels of a label's history in a tile
)

// An analysis has a label for each proposed pick of the position where its round stops.
type analysis struct {
	Round  playedRound
	Labels []label
}

type label struct {
	Tile    tile
	History int8 // the tile's gain, before the analysis
	Visits  uint8
}

// nextExpansion visits root, the node of p, so many more times. If the visit after those
// would be the first to ask a position for its picks, it returns the picks that lead there.
func (s *searcher) nextExpansion(root *node, p position, visits int) (picks []tile, found bool) {
	t := s.tree
	for ; visits > 0 && t.hasRoom(); visits-- {
		t.visit(root, &p, &budget{})
	}
	n := root
	for n.edges > 0 {
		e := t.edgesOf(n)[t.mostUrgent(n)]
		if e.visits == 0 {
			return nil, false
		}
		n = &t.nodes[e.child]
		picks = append(picks, e.tile)
	}
	return picks, !n.complete
}

// analyse has the teacher survey a position that the player has come upon.
func analyse(teacher, player *searcher, played []tile) analysis {
	h := player.walker.header
	p := h.opening()
	for _, pick := range played {
		p.play(pick)
	}
	teacher.histories = player.histories
	a := analysis{Round: newPlayedRound(h, played)}
	for _, e := range teacher.tree.survey(p) {
		past := int(historyUnit * player.histories.of(p.mover()).gain(e.tile))
		a.Labels = append(a.Labels, label{
			Tile:    e.tile,
			History: int8(clamp(math.MinInt8, past, math.MaxInt8)),
			Visits:  uint8(e.visits),
		})
	}
	return a
}

// survey empties the tree and evaluates every proposed pick of p. It then visits
// them by odds that mix the prior with what each seems to gain, and returns them.
func (t *tree) survey(p position) []edge {
	free := &budget{}
	t.clear()
	root := t.root(&p, free)
	edges := t.edgesOf(root)
	var total float32
	for i, e := range edges {
		p.play(e.tile)
		gain := -t.nodes[t.find(&p, free)].value - root.value
		p.undo(e.tile)
		edges[i].prior = exp(priorTrust*float32(math.Log(float64(e.prior))) + valueTrust*gain)
		total += edges[i].prior
	}
	for i := range edges {
		edges[i].prior /= total
	}
	sort.SliceStable(edges, func(i, j int) bool { return edges[i].prior > edges[j].prior })
	for i := 0; i < analysisVisits; i++ {
		t.descend(root, &p, free) // not visit, which would refresh the priors
	}
	return edges
}

// A clue is one fact about a tile, with an amount that is 1 for most kinds.
type clue struct {
	kind   int
	tile   tile
	amount float32
}

// A clueList is the plain twin of the proposer, which only sums the clues' weights.
type clueList struct {
	walker *walker
	centre *[maxTiles]uint8
	listed [maxTiles]bool
	clues  []clue
}

// appendClues appends those of p, but for its history.
func (s *searcher) appendClues(clues []clue, p *position) []clue {
	static := s.evaluator.evaluate(p, &budget{})
	l := &clueList{walker: s.walker, centre: &s.proposer.centre, clues: clues}
	l.addForks(p, static.scores[:])
	l.addNeighbours(p)
	l.addThreats(p, static.threats[:])
	return l.clues
}

func (l *clueList) add(t tile, kinds ...int) {
	if !l.listed[t] {
		l.listed[t] = true
		l.add(t, tileClue+int(l.centre[t]))
	}
	for _, kind := range kinds {
		l.clues = append(l.clues, clue{kind: kind, tile: t, amount: 1})
	}
}

func plainStrength(score int) int { return sort.SearchInts([]int{-13, -8, -5, -2, 0, 2, 5}, score) }

// part is that of the walk in which the ant enters a fork's block.
func (l *clueList) part(route *route, f fork) int {
	return route.hops[f.hop()].part(l.walker.header.partsPerStep())
}

func (l *clueList) addForks(p *position, scores []int8) {
	route := l.walker.trace(p, everyFork)
	for i, f := range route.forks {
		t := f.tile()
		l.add(t, placeClue+min(i, min(9+i/4, 23)), partClue+l.part(route, f))
		if i >= closeForks {
			continue
		}
		_, firstLead, _ := l.walker.arrival(route, route.forks[0])
		_, lead, c := l.walker.arrival(route, f)
		group := i / 7
		l.add(t, leadClue+group*leads+6+clamp(-6, (lead-firstLead)>>min(group, 1), 5))
		l.add(t, colourClue+2*group+c.index())
		l.add(t, scoreClue+group*strengths+plainStrength(int(scores[i])))
		l.add(t, centreClue+int(l.centre[t]))
	}
	if quiet := l.walker.quietTile(p, route); quiet != noTile {
		l.add(quiet, quietClue)
	}
}

func (l *clueList) addNeighbours(p *position) {
	if p.last == noTile {
		return
	}
	h := l.walker.header
	row, col := h.rowCol(p.last)
	for down := -2; down <= 2; down++ {
		for right := -2; right <= 2; right++ {
			if h.has(row+down, col+right) && p.grid.at(h.tile(row+down, col+right)) == white {
				l.add(h.tile(row+down, col+right), nearClue+down*down+right*right)
			}
		}
	}
}

func (l *clueList) addThreats(p *position, threats []threat) {
	best := math.MinInt
	for _, t := range threats {
		best = max(best, t.score())
	}
	for i, t := range threats {
		if t.tile() == noTile {
			continue
		}
		group := sort.SearchInts([]int{2, 3}, t.lateness())
		class := group*strengths + plainStrength(t.score())
		gap := min((best-t.score()+1)/2, 7)
		l.add(t.tile(), threatClue+class)

		after := *p
		after.put(t.tile(), second)
		route := l.walker.trace(&after, everyFork)
		for _, f := range route.forks {
			lead := 4 - clamp(-7, route.hops[f.hop()].gain()>>2, 4)
			l.add(f.tile(), meetsClue+class*parts+l.part(route, f), gapClue+i*gaps+gap, aheadClue+group*leads+lead)
		}
	}
}

// ---- Tool: fitting the weights

const (
	weightDecay = 0.1
	centreDecay = 0.8 // for the centre's tiles, by which the net could otherwise learn the luck of single rounds
	clueSpread  = 0.3 // the usual size of a clue's weight; a larger one needs more samples to show for it
	outlier     = 5   // tiles of error from which the loss is linear (Huber), as small grids have wild results
	shards      = 4   // of a batch; a fixed number, so that the sum does not depend on the cores

	momentumRate = 0.1  // Adam's 1 - beta1
	squaresRate  = 0.01 // its 1 - beta2
	leastSpread  = 0.01 // its epsilon
	leastSlope   = 1e-6 // keeps the means of idle weights from denormal numbers, which are slow
)

// parameters are the weights as real numbers, or a gradient.
type parameters [weightCount]float32

func parametersOf(all *weights) (w parameters) {
	for i := range w {
		w[i] = all[i].value()
	}
	return w
}

func (w *parameters) rounded() *weights {
	var all weights
	for i, x := range w {
		all[i] = nearestWeight(x)
	}
	return &all
}

// nearestWeight inverts weight.value, by solving level = w + w*w/10.
func nearestWeight(x float32) weight {
	level := weightUnit * max(x, -x)
	size := min(sqrt(25+10*level)-4.4, float32(maxWeight))
	return weight(math.Copysign(float64(size), float64(x)))
}

// An optimiser is AdamW with the weights that it moves: all that a schedule keeps, but for the dataset.
type optimiser struct {
	Generations                int
	Weights, Momentum, Squares parameters
}

// model is the player of self-play.
func (o *optimiser) model(sharpness float32) model {
	s := plainSettings().withThreatBonus(usualThreatBonus)
	s.sharpness = sharpness
	return newModel(o.Weights.rounded(), s)
}

// fit moves the weights at a rate that falls to 0. The last batches see
// the weights as rounded, so that the rest make up for it.
func (o *optimiser) fit(c schedule, from dataset, batches, jobs int, dice *rand.Rand) {
	m := o.model(1)
	samplers := new([shards]sampler)
	var shardDice [shards]*rand.Rand
	for i := range samplers {
		samplers[i].model = m
		shardDice[i] = newDice(dice.Int63(), i)
	}
	rate := c.rate / sqrt(1+float32(o.Generations)/10)
	for batch := 0; batch < batches; batch++ {
		seen := o.Weights
		if batch > batches*3/4 {
			seen = parametersOf(o.Weights.rounded())
		}
		inParallel(shards, jobs, func(_, i int) {
			samplers[i].accumulate(&seen, from, c.netSamples, c.priorSamples, shardDice[i])
		})
		o.step(c, samplers, rate*(1-float32(batch)/float32(batches)), len(from.Analyses))
	}
}

// step is one of AdamW. The fewer the analyses, the harder it pulls the clues' weights to 0 (ridge).
func (o *optimiser) step(c schedule, samplers *[shards]sampler, rate float32, analyses int) {
	limit := maxWeight.value()
	ridge := float32(shards*c.priorSamples) / (clueSpread * clueSpread * float32(1+analyses))
	from := hiddenWeights
	if c.netSamples == 0 {
		from = clueWeights
	}
	for i := from; i < weightCount; i++ {
		x := o.Weights[i]
		slope := float32(leastSlope)
		for j := range samplers {
			slope += samplers[j].slope[i]
		}
		var decay float32
		switch {
		case i >= clueWeights:
			slope += ridge * x
		case i < hiddenWeights+stageInput*hiddenUnits:
			decay = centreDecay * x
		default:
			decay = weightDecay * x
		}
		o.Momentum[i] += momentumRate * (slope - o.Momentum[i])
		o.Squares[i] += squaresRate * (slope*slope - o.Squares[i])
		x -= rate * (o.Momentum[i]/(sqrt(o.Squares[i])+leastSpread) + decay)
		o.Weights[i] = max(-limit, min(x, limit))
	}
}

// A sampler makes the samples of one shard of each batch.
type sampler struct {
	searchers  [maxDim + 1]*searcher // by dimension
	whiteGrids [maxDim + 1]grid
	model      model
	clues      []clue
	slope      parameters
}

// losses are means, or 0 for want of samples: the net's in square tiles, and the prior's in nats.
type losses struct{ value, prior float32 }

func (l losses) String() string {
	return strings.ReplaceAll(fmt.Sprintf("value %.2f, prior %.2f", l.value, l.prior), " 0.00", " no samples")
}

// accumulate sets the slope to that of so many samples of each kind, and returns their losses.
func (sm *sampler) accumulate(w *parameters, from dataset, netSamples, priorSamples int, dice *rand.Rand) losses {
	var mean losses
	sm.slope = parameters{}
	for n := 0; n < netSamples; n++ {
		r := &from.Rounds[dice.Intn(len(from.Rounds))]
		sample := sm.netSample(r, dice.Intn(len(r.Played)-1))
		mean.value += w.valueLoss(sample, &sm.slope) / float32(netSamples)
	}
	for n := 0; n < priorSamples && len(from.Analyses) > 0; n++ {
		sample := sm.priorSample(&from.Analyses[dice.Intn(len(from.Analyses))])
		mean.prior += w.priorLoss(sample, &sm.slope) / float32(priorSamples)
	}
	return mean
}

// positionAfter returns the position after so many of r's picks, and a searcher for it.
// One searcher serves all headers of a dimension, as they have the same tables.
func (sm *sampler) positionAfter(r *playedRound, picks int) (*searcher, position) {
	h := r.header()
	if sm.searchers[h.dim] == nil {
		sm.searchers[h.dim] = newSearcher(h, sm.model, 0, memory{})
		sm.whiteGrids[h.dim] = h.whiteGrid()
	}
	s := sm.searchers[h.dim]
	s.walker.header = h
	s.evaluator.yardstick = h.yardstick()
	p := position{grid: sm.whiteGrids[h.dim], left: 2 * h.picks}
	for _, t := range r.Played[:picks] {
		p.play(t)
	}
	return s, p
}

// A netSample is what one position teaches the net.
type netSample struct {
	stage   stage
	inputs  []input
	overPar float32 // the target
}

// netSample is that of a round after so many picks. The next sample overwrites its inputs.
func (sm *sampler) netSample(r *playedRound, picks int) netSample {
	s, p := sm.positionAfter(r, picks)
	y := s.evaluator.yardstick
	return netSample{
		stage:   p.stage(),
		inputs:  s.evaluator.features(&p, &budget{}).inputs,
		overPar: r.Targets[picks]/y.scale - float32(y.par),
	}
}

// valueLoss returns that of the net in square tiles, and adds its gradient to slope.
func (w *parameters) valueLoss(sample netSample, slope *parameters) float32 {
	var hidden, back [hiddenUnits]float32
	for _, in := range sample.inputs {
		addScaled(&hidden, w.row(in), float32(in.amount)/inputUnit)
	}
	at := outputWeights + int(sample.stage)*(hiddenUnits+1)
	output := w[at+hiddenUnits]
	for i, x := range hidden {
		output += max(0, x) * w[at+i]
	}
	miss := output*outputScale - sample.overPar
	clipped := max(-outlier, min(miss, outlier))

	pull := 2 * clipped * outputScale
	slope[at+hiddenUnits] += pull
	for i, x := range hidden {
		if x > 0 {
			slope[at+i] += pull * x
			back[i] = pull * w[at+i]
		}
	}
	for _, in := range sample.inputs {
		addScaled(slope.row(in), &back, float32(in.amount)/inputUnit)
	}
	return clipped * (2*miss - clipped)
}

func (w *parameters) row(in input) *[hiddenUnits]float32 {
	return (*[hiddenUnits]float32)(w[hiddenWeights+int(in.index)*hiddenUnits:])
}

// addScaled is most of a fit's time, so its loop is unrolled.
func addScaled(sum, row *[hiddenUnits]float32, times float32) {
	for i := 0; i < hiddenUnits; i += 4 {
		s, r := (*[4]float32)(sum[i:]), (*[4]float32)(row[i:])
		s[0] += r[0] * times
		s[1] += r[1] * times
		s[2] += r[2] * times
		s[3] += r[3] * times
	}
}

// A priorSample is what one analysis teaches the prior.
type priorSample struct {
	stage  stage
	clues  []clue
	labels []label
}

// priorSample is that of an analysis. The next sample overwrites its clues.
func (sm *sampler) priorSample(a *analysis) priorSample {
	s, p := sm.positionAfter(&a.Round, len(a.Round.Played))
	sm.clues = s.appendClues(sm.clues[:0], &p)
	for _, l := range a.Labels {
		past := amountScale * float32(l.History) / historyUnit
		sm.clues = append(sm.clues, clue{kind: historyClue, tile: l.Tile, amount: past})
	}
	return priorSample{stage: p.stage(), clues: sm.clues, labels: a.Labels}
}

// priorLoss returns the cross-entropy against the labels' shares, and adds its gradient to slope.
func (w *parameters) priorLoss(sample priorSample, slope *parameters) (loss float32) {
	var logits, pulls [maxTiles]float32
	at := clueWeights + int(sample.stage)*clueCount
	for _, c := range sample.clues {
		logits[c.tile] += w[at+c.kind] * c.amount * clueScale
	}
	odds := func(l label) float64 { return math.Exp(float64(logits[l.Tile])) }
	merit := func(l label) float64 { return math.Pow(float64(l.Visits), emphasis) }
	var allOdds, allMerit float64
	for _, l := range sample.labels {
		allOdds += odds(l)
		allMerit += merit(l)
	}
	logOdds := float32(math.Log(allOdds))
	for _, l := range sample.labels {
		share := merit(l) / allMerit
		pulls[l.Tile] = float32(odds(l)/allOdds - share)
		loss += float32(share) * (logOdds - logits[l.Tile])
	}
	for _, c := range sample.clues {
		slope[at+c.kind] += pulls[c.tile] * c.amount * clueScale
	}
	return loss
}

// ---- Tool: sparring, which learns from the results of games
//
// What predicts a quick game is not what steers a long search, so the settings are learned from play
// itself, by SPSA. In each game a model with every setting a step up or down plays the
// model that took the opposite steps. The settings then move a little towards the winner's.

// A sparring moves the settings after each batch of games, which have so much work for a pick.
// Quick games would ask for too narrow a search.
type sparring struct{ batch, work int }

const (
	sparringRate = 0.004 // steps that a tile of a game's margin moves the settings, at first
	rateHalves   = 2000  // games; the rate falls with their number
	mostMargin   = 8     // tiles; a larger one is luck
)

// firstSettings are where sparring begins. The seven that differ from the plain ones are round figures
// taken from the sparring of earlier models, and would take it many thousands of games to reach.
func firstSettings() settings {
	s := plainSettings().withThreatBonus(usualThreatBonus)
	s.exploration = 6
	s.caution = 8
	s.middleBonus.net = 0.2
	s.openingBonus.net = 0.3
	s.nearLift = 1
	return s
}

// A dial is one setting, with a step that is large enough for a game to feel.
type dial struct {
	value *float32
	step  float32
}

// dials has every setting, in the order of the fields.
func (s *settings) dials() []dial {
	all := []dial{{&s.exploration, 1.2}, {&s.caution, 3}}
	for _, b := range []*bonus{&s.lateBonus, &s.middleBonus, &s.openingBonus} {
		all = append(all, dial{&b.tempo, 0.3}, dial{&b.net, 0.18}, dial{&b.threats, 0.06})
	}
	return append(all, []dial{
		{&s.centreFactor, 0.2}, {&s.leadFactor, 0.15}, {&s.stepFactor, 0.15},
		{&s.sharpness, 0.15}, {&s.historyFactor, 0.3}, {&s.scoreFactor, 0.4}, {&s.walkFactor, 0.25},
		{&s.nearLift, 0.6}, {&s.forkLift, 0.6}, {&s.firstForkLift, 0.7}, {&s.threatLift, 0.7},
	}...)
}

// turns has so many steps for each dial.
type turns []float32

func (s settings) turned(by turns, times float32) settings {
	for i, d := range s.dials() {
		*d.value += d.step * by[i] * times
	}
	return s
}

// learn returns the settings for these weights after so many games.
func (c sparring) learn(tr trainer, saved checkpoints, w *weights, games int) (settings, error) {
	s := firstSettings()
	for done := 0; done < games; done += c.batch {
		n := min(c.batch, games-done)
		pulls, err := resume(saved, leg{done: done, games: n, total: games}, func() turns {
			return c.pulls(w, s, n, tr.jobs, newDice(tr.seed, -1-done))
		})
		if err != nil {
			return s, err
		}
		s = s.turned(pulls, sparringRate/(1+float32(done)/rateHalves))
	}
	return s, nil
}

// pulls plays so many games around s. For each dial it sums the margins of the side that had it a step up.
func (c sparring) pulls(w *weights, s settings, games, jobs int, dice *rand.Rand) turns {
	type bout struct {
		signs  turns
		margin int
	}
	bouts := seededJobs(games, jobs, dice.Int63(), func(dice *rand.Rand) bout {
		signs := make(turns, len(s.dials()))
		for i := range signs {
			signs[i] = float32(2*dice.Intn(2) - 1)
		}
		up, down := newModel(w, s.turned(signs, 1)), newModel(w, s.turned(signs, -1))
		return bout{signs: signs, margin: clamp(-mostMargin, up.against(down, c.work, dice), mostMargin)}
	})
	sums := make(turns, len(s.dials()))
	for _, b := range bouts {
		for i, sign := range b.signs {
			sums[i] += sign * float32(b.margin)
		}
	}
	return sums
}

// ---- Tool: checkpoints
//
// A checkpoint is a gob in gzip, which has a checksum. Each stage has a folder, named by the seed and by a
// digest of the code and of the weights that it reads. So no run reads or overwrites the checkpoints of another.
// Any change to that code begins new folders: to go on with an earlier run, keep the program that began it.

//go:embed ant_test.go
var toolSource string

// checkpoints are those of one stage.
type checkpoints struct {
	dir string
	log io.Writer
}

// trainingCode is all that a run may call, without its comments or the shipped model.
func trainingCode() string {
	player, _, _ := strings.Cut(source("ant.go"), heading+"Tool:")
	tools := toolSource[strings.Index(toolSource, heading+"Tool:"):]
	return compact(source("main.go")) + compact(player) + compact(tools)
}

// checkpoints are those of a stage that reads the given weights.
func (tr trainer) checkpoints(stage string, given []weight) checkpoints {
	digest := sha256.Sum256([]byte(fmt.Sprint(trainingCode(), tr.recipe, given)))
	dir := filepath.Join(tr.dir, fmt.Sprintf("%s-%d-%.6x", stage, tr.seed, digest))
	fmt.Fprintf(tr.log, "-%s keeps its checkpoints in %q; any beside it are of another seed or code, and stay\n",
		stage, dir)
	return checkpoints{dir: dir, log: tr.log}
}

// A leg is the games of a stage from one checkpoint to the next.
type leg struct{ done, games, total int }

// resume returns the result of a leg from its checkpoint. If there is none, it plays the leg and saves one.
func resume[T generation | turns](saved checkpoints, l leg, play func() T) (result T, err error) {
	path := filepath.Join(saved.dir, fmt.Sprint(l.done+l.games))
	result, err = load[T](path)
	if err == nil {
		return result, nil
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return result, fmt.Errorf("the checkpoint %q cannot be read: move it away, and it is made again: %w", path, err)
	}
	if err := os.MkdirAll(saved.dir, 0o755); err != nil {
		return result, err
	}
	if err := checkWritable(path); err != nil {
		return result, err
	}
	began := time.Now()
	result = play()
	left := time.Since(began) / time.Duration(l.games) * time.Duration(l.total-l.done-l.games)
	fmt.Fprintf(saved.log, "%s; %v left at this pace\n", counted(l.done+l.games, "game"), left.Round(time.Second))
	return result, save(path, result)
}

func save[T generation | turns](path string, value T) error {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	gob.NewEncoder(zipper).Encode(value) // plain values into memory cannot fail
	zipper.Close()
	return replaceFile(path, packed.Bytes())
}

func load[T generation | turns](path string) (value T, _ error) {
	packed, err := os.ReadFile(path)
	if err != nil {
		return value, err
	}
	unzipper, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return value, err
	}
	data, err := io.ReadAll(unzipper) // to the end, where the checksum is
	if err != nil {
		return value, err
	}
	err = gob.NewDecoder(bytes.NewReader(data)).Decode(&value)
	return value, err
}

// ---- Tool: shipping a model

// A candidate is a model as ant.go holds it.
type candidate struct {
	commands string // the lines of comment that say what made it
	weights  weights
	settings settings
}

// generatedForm takes the commands, the settings and the weights.
const generatedForm = `// ---- Generated
//
// The trainer made the settings and the weights:
//
%s
func learnedSettings() settings {
	return %s
}

const learnedWeights = %s
`

// generatedPart is the only text of ant.go that the trainer reads or rewrites. It has the same three as groups.
var generatedPart = regexp.MustCompile("(?s)// ---- Generated\n.*?\n(//\t.*?\n)\n(func .*?)learnedWeights = `(.*?)`\n")

// readCandidate returns the model in file. Its weights are 0 unless they fit the code.
func readCandidate(file string) (c candidate, fits bool, _ error) {
	code, err := os.ReadFile(file)
	if err != nil {
		return c, false, err
	}
	found := generatedPart.FindStringSubmatch(string(code))
	if found == nil {
		return c, false, fmt.Errorf("%s: its generated part lacks the commands, the settings or the weights", file)
	}
	c.commands = found[1]
	values, dials := regexp.MustCompile(`: +(\S+),`).FindAllStringSubmatch(found[2], -1), c.settings.dials()
	if len(values) != len(dials) {
		return c, false, fmt.Errorf("%s has %d settings, and the code %d", file, len(values), len(dials))
	}
	for i, d := range dials {
		if _, err := fmt.Sscan(values[i][1], d.value); err != nil {
			return c, false, fmt.Errorf("%s: setting %d: %w", file, i+1, err)
		}
	}
	fits = len(strings.Join(strings.Fields(found[3]), "")) == weightCount
	if fits {
		c.weights = *decodeWeights(found[3])
	}
	return c, fits, nil
}

// ship writes c into file as that is now, for it may have been edited during the run.
func (c candidate) ship(file string) error {
	code, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if !generatedPart.Match(code) {
		return fmt.Errorf("%s has lost its generated part: put that back, and run the same command", file)
	}
	return replaceFile(file, generatedPart.ReplaceAllLiteral(code, []byte(c.generated())))
}

func (c candidate) generated() string {
	oneToALine := strings.NewReplacer("main.", "", "{", "{\n", ", ", ",\n", "}", ",\n}")
	literal := oneToALine.Replace(fmt.Sprintf("%#v", c.settings))
	text := fmt.Sprintf(generatedForm, c.commands, literal, "`"+encodeWeights(&c.weights)+"`")
	formatted, _ := format.Source([]byte(text)) // a test holds it to be Go
	return string(formatted)
}

// encodeWeights inverts decodeWeights.
func encodeWeights(all *weights) string {
	const perLine = 120
	var text strings.Builder
	for i, w := range all {
		if i%perLine == 0 {
			text.WriteByte('\n')
		}
		c := byte(w+maxWeight) + '#'
		if c >= '`' {
			c++
		}
		text.WriteByte(c)
	}
	return text.String() + "\n"
}

// ---- Tool: writing files safely

// replaceFile leaves the old file whole unless all of the new one is on the disk.
func replaceFile(path string, data []byte) error {
	return writeBeside(path, data, func(temporary string) error { return os.Rename(temporary, path) })
}

// checkWritable finds out whether path's folder takes a new file.
func checkWritable(path string) error { return writeBeside(path, nil, os.Remove) }

// writeBeside puts data on the disk in a new hidden file in path's folder, and hands its name to place.
func writeBeside(path string, data []byte, place func(temporary string) error) error {
	file, err := os.Create(filepath.Join(filepath.Dir(path), fmt.Sprintf(".%s-%d", filepath.Base(path), os.Getpid())))
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if _, err := file.Write(data); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return place(file.Name())
}
