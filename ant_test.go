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
	down, right, colour := -1, 0, 1
	for ; r.steps < steps && g.has(r.row, r.col); r.steps++ {
		if here := &tiles[r.row][r.col]; *here != 0 {
			colour, *here = *here, 0
			down, right = -right, down
		} else {
			*here = colour
			down, right = right, -down
		}
		r.row, r.col = r.row+down, r.col+right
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
	best := math.MinInt
	g.eachPick(1-left%2*2, func(int, int) { best = max(best, -g.minimax(steps, left-1)) })
	return best
}

// bestOwnScore tries every set of picks from the given tile on, in reading order.
func (g plainGrid) bestOwnScore(steps, picks, from int) (best int) {
	if picks == 0 {
		return g.walk(steps).firsts
	}
	g.eachPick(1, func(row, col int) {
		if index := row*len(g) + col; index >= from {
			best = max(best, g.bestOwnScore(steps, picks-1, index+1))
		}
	})
	return best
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

// randomPosition has the given number of picks, on the ant's walk while it has white tiles.
func randomPosition(w *walker, picks int, dice *rand.Rand) position {
	p := w.header.opening()
	for i := 0; i < picks; i++ {
		if forks := w.trace(&p, everyFork).forks; len(forks) > 0 {
			p.play(forks[dice.Intn(len(forks))].tile())
		} else {
			whites := w.header.tilesOf(&p.grid, white)
			p.play(whites[dice.Intn(len(whites))])
		}
	}
	return p
}

func topHeader(dice *rand.Rand) header {
	low, high := topLeague().least, topLeague().most
	return header{low.dim + 2*dice.Intn((high.dim-low.dim)/2+1), low.picks + dice.Intn(high.picks-low.picks+1), low.steps + dice.Intn(high.steps-low.steps+1)}
}

// ---- The protocol

func TestOwnGridOptimumFromBothSeats(t *testing.T) {
	for h, want := range map[header]int{{15, 20, 150}: 94, {15, 20, 75}: 59} {
		for _, opens := range []bool{true, false} {
			// The opponent picks near the centre, where we do.
			var theirs []string
			for i := 0; i < h.picks; i++ {
				theirs = append(theirs, fmt.Sprint(5+i/5, 5+i%5))
			}
			opened, followed := "-1 -1\n"+lines(theirs[1:]...), lines(theirs...)
			input := followed + opened
			if opens {
				input = opened + "-2 -2\n" + followed
			}
			r := runWith(fmt.Sprintln(h.dim, h.picks, h.steps)+input, "-work", "5000", "-grid", "own")
			r.want(t, 0, 2*h.picks+strings.Count(input, "-2 -2"), 0)
			answers := r.answers()
			for _, round := range [][]string{answers[:h.picks], answers[len(answers)-h.picks:]} {
				g := newPlainGrid(h.dim)
				for _, answer := range round {
					pick, _ := integers(answer)
					g[pick[0]][pick[1]] = 1
				}
				if got := g.walk(h.steps).firsts; got != want {
					t.Errorf("%v, opening %t: %d tiles, want %d", h, opens, got, want)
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
	variants["slashes and brackets"] = strings.NewReplacer("25\n3\n", "25/3/", "0 5", "(0, 5)", "1 6", "1;6").Replace(shortGame)
	variants["zero-width spaces"] = strings.NewReplacer(" ", "\u200B", "\n", "\n\u200B").Replace(shortGame)
	variants["header on one line"] = strings.Replace(shortGame, "\n", " ", 2)
	for name, input := range variants {
		if r := runWith(input, "-work", "2000"); r != clean {
			t.Errorf("%s: got %+v, want %+v", name, r, clean)
		}
	}
}

func TestHeaderMayComeAgainBetweenRounds(t *testing.T) {
	const head, opened, followed = "25 2 100\n", "-1 -1\n0 5\n", "1 5\n1 6\n"
	for _, game := range []string{opened + "@-2 -2\n" + followed, opened + "-2 -2\n@" + followed, opened + "@-2 -2\n@" + followed, followed + "@" + opened} {
		for _, grid := range []string{"own", "shared"} {
			once := runWith(head+strings.ReplaceAll(game, "@", ""), "-work", "500", "-grid", grid)
			for _, again := range []string{head, strings.ReplaceAll(head, " ", "\n")} {
				if r := runWith(head+strings.ReplaceAll(game, "@", again), "-work", "500", "-grid", grid); r != once || r.status != 0 {
					t.Errorf("%q at the @ of %q: got %+v, want %+v", again, game, r, once)
				}
			}
		}
	}
	if r, want := runWith(head+followed+"5 1 9\n0 0\n", "-work", "500"), runWith("5 1 9\n0 0\n").stdout; !strings.HasSuffix(r.stdout, want) {
		t.Errorf("after another header: got %+v, want %q last", r, want)
	}
	runWith(head+"-1 -1\n"+head, "-work", "500").want(t, 1, 1, 1)
}

func TestSeedVariesThePicks(t *testing.T) {
	t.Parallel()
	input, games := "31 20 150\n", map[string]bool{}
	for col := 0; col < 20; col++ {
		input += fmt.Sprintln(0, col)
	}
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
	const opening = "9 3 40\n-1 -1\n"
	stolen := func(grid string) string { return opening + runWith(opening, "-work", "10000", "-grid", grid).stdout }
	for _, c := range []struct{ input, grid, message string }{
		{"15 20 150\n-1 -1\n", "auto", "94 tiles on an own grid (proven optimal);"},
		{"15 2 30\n7 5\n", "auto", "(proven optimal only of plans that keep off the opponent's tiles);"},
		{"25 15 100\n-1 -1\n", "auto", "on a shared grid;"},
		{"35 25 200\n12 14\n13 21\n", "auto", "tiles on an own grid, by a plan of "},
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
	for text, want := range map[string]int{"header 25/3/100\n": 1, "\npick ": 6, " walks in ": 6, "before and after the walk": 2, "\nscore ": 2, "(forecast": 1} {
		if got := strings.Count(r.stderr, text); got != want {
			t.Errorf("%q stands %d times, want %d, in\n%s", text, got, want, r.stderr)
		}
	}
	runWith("5 1 4\n-1 -1\n", "-v", "-grid", "own").wantOnStderr(t, lines("     2 3       2 3", "   2 . .     2 o o", "   3 . .     3 o o", "score 5"))
	runWith("5 1 4\n-1 -1\n", "-v").wantOnStderr(t, "\nscore 5\non a shared grid, rows ")
	opening := "5 2 4\n-1 -1\n"
	if proven := runWith(opening+runWith(opening, "-work", "500").stdout, "-work", "500", "-v"); !strings.Contains(proven.stderr, "own grids: ") || strings.Contains(proven.stderr, "on a shared grid, ") {
		t.Errorf("once own grids are proved, the explanation is\n%s", proven.stderr)
	}
	runWith("25 15 200\n-1 -1\n", "-v", "-grid", "own", "-work", "100").wantOnStderr(t, "(not proven optimal)")
}

// idler keeps to the bottom rows.
func idler(h header) contestant {
	return func(r round, kind gridKind) (tile, error) {
		p := r.position(kind)
		whites := h.tilesOf(&p.grid, white)
		return whites[len(whites)-1], nil
	}
}

func TestSpentClockStillGivesLegalPicks(t *testing.T) {
	for _, kind := range []string{"own", "shared"} {
		h := header{9, 6, 60}
		if g := playShared(h, patient(t, toadant("-time 1ns -grid "+kind), h).pick, idler(h)); g.foul != nil {
			t.Errorf("%s: %v", kind, g.foul)
		}
	}
}

// allocatedBy counts bytes. No other test may run meanwhile.
func allocatedBy(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func TestHeadersShareOneMemorySizedByTheTime(t *testing.T) {
	var input string
	for steps := 1; steps <= 20; steps++ {
		input += fmt.Sprintf("25 1 %d\n-1 -1\n", steps)
	}
	if allocated := allocatedBy(func() { runWith(input).want(t, 0, 20, 0) }) >> 20; allocated > 70 {
		t.Errorf("20 headers allocate %d MB", allocated)
	}
}

// FuzzAnt holds every answer to a grid of its own keeping. The bytes are turns.
func FuzzAnt(f *testing.F) {
	f.Add("25 3 100", uint8(0), []byte{1, 1, 14, 14, 13, 14, 0, 0, 14, 14, 9, 9, 9, 9})
	f.Add("2 2 0", uint8(1), []byte{1, 1, 2, 2, 2, 3, 3, 2, 3, 3, 9, 9})
	f.Add("3 4 2000", uint8(2), []byte{3, 3, 9, 9, 9, 9, 2, 2, 9, 9, 9, 9, 9, 9, 9, 9})
	f.Add("15\r\n20\n\n150", uint8(0), []byte{9, 9, 1, 1})
	f.Add("60 1800 2000", uint8(2), []byte{61, 61})
	f.Fuzz(func(t *testing.T, head string, mode uint8, turns []byte) {
		kind := []gridKind{autoGrid, ownGrid, sharedGrid}[mode%3]
		input := head + "\n"
		for i := 0; i+1 < min(len(turns), 120); i += 2 {
			input += fmt.Sprintln(int(turns[i]%66)-2, int(turns[i+1]%66)-2)
		}
		r := runWith(input, "-grid", string(kind), "-work", fmt.Sprint(1+int(mode/6)*int(mode/6)), fmt.Sprint("-v=", mode/3%2 == 1))
		numbers, _ := integers(strings.ReplaceAll(input, "\uFEFF", ""))
		if headOnly, _ := integers(strings.ReplaceAll(head, "\uFEFF", "")); r.stdout != "" && len(numbers) > 3 && len(headOnly) <= 3 {
			checkAntAnswers(t, numbers[0], kind, numbers[3:], r)
		}
	})
}

func checkAntAnswers(t *testing.T, dim int, kind gridKind, turns []int, r result) {
	if r.status == 0 && len(r.answers()) != len(turns)/2 {
		t.Fatalf("%d answers to %d turns", len(r.answers()), len(turns)/2)
	}
	own := kind == ownGrid
	ours, theirs := newPlainGrid(dim), newPlainGrid(dim)
	for i, answer := range r.answers() {
		row, col := turns[2*i], turns[2*i+1]
		if ours.has(row, col) {
			own = own || kind == autoGrid && ours[row][col] != 0
			theirs[row][col] = 1
		} else if row == col && (row == weOpen || row == roundOver) {
			if ours, theirs = newPlainGrid(dim), newPlainGrid(dim); row == roundOver {
				continue
			}
		}
		if _, err := fmt.Sscan(answer, &row, &col); err != nil || !ours.has(row, col) || ours[row][col] != 0 || !own && theirs[row][col] != 0 {
			t.Fatalf("answer %d, %q, is illegal", i+1, answer)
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
		{header{15, 1, 150}, nil, walkResult{32, 0, 10, 8, 150}},
		{header{25, 3, 100}, [][2]int{{12, 12}, {12, 11}, {11, 12}, {13, 13}, {10, 11}, {0, 0}}, walkResult{1, 29, 12, 16, 100}},
		{header{5, 1, 100}, [][2]int{{0, 0}, {2, 3}}, walkResult{1, 5, -1, 1, 18}},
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
		{early, 1, standing{shared: otherRound}, best, safeLead - otherRound},
		{early, 1, standing{shared: otherRound}, 20, 20},
		{early, -1, standing{shared: otherRound}, best, slimLead - otherRound},
		{early, -1, standing{shared: otherRound}, 20, 20 - mostSacrifice},
		{early, -1, standing{shared: otherRound, played: true, heeded: true}, 20, 20},
		{last, -1, standing{shared: otherRound}, best, slimLead - otherRound},
		{last, 1, standing{shared: otherRound, played: true}, best, 1 - otherRound},
		{last, -1, standing{shared: otherRound, played: true}, 26, 26},
	} {
		player := hedger{belief: c.belief, rounds: [2]standing{c.other}}
		if got := player.affordable(c.round, c.best); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestKeepersAreThePicksThatKeepAGain(t *testing.T) {
	h, dice := header{9, 6, 50}, newDice(1, 0)
	player := newHedger(newPlanner(h), shippedSearcher(h, 1))
	for r := (round{header: h, seat: first}); !r.over(); r = r.after(randomPick(r, dice)) {
		gain := 10 + dice.Intn(10)
		own := r.position(ownGrid)
		plain := h.plain(&own.grid)
		keepers := player.keepers(r, gain, &budget{})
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

func TestALeadFromRoundOneShortensThePlan(t *testing.T) {
	t.Parallel()
	h := header{15, 20, 150}
	for lead, most := range map[int]int{0: 20, 10: 15, 40: 4} {
		player := newHedger(newPlanner(h), shippedSearcher(h, 1))
		player.rounds[second.index()] = standing{own: lead, played: true}
		goal := player.aim(round{header: h, seat: first}, &budget{limit: 40_000})
		if len(goal.plan.needed()) > most || h.picks+goal.plan.gain < min(94, 95-lead) {
			t.Errorf("with a lead of %d the goal is %+v", lead, goal)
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
		if (b > 0) != want {
			t.Errorf("after a round against %s the belief is %v", name, b)
		}
	}
}

// mostTiles tries each white tile that the walk meets, but for those ruled out. The picks left over are made off the walk.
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
					t.Fatalf("%+v: %s expects %s; %d could be had, and %d still can", r, h.name(pick), outlook, before, after)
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
	dice := rand.New(rand.NewSource(3))
	for i := 0; i < 100; i++ {
		h := header{dim: 2 + dice.Intn(5), steps: dice.Intn(50)}
		h.picks = 1 + dice.Intn([]int{2: 2, 3: 4, 4: 8, 5: 4, 6: 3}[h.dim])
		g, made := h.whiteGrid(), dice.Intn(h.picks)
		for _, index := range dice.Perm(h.dim * h.dim)[:made] {
			g.toggle(h.tile(index/h.dim, index%h.dim), first)
		}
		want := h.plain(&g).bestOwnScore(h.steps, h.picks-made, 0)
		p := newPlanner(h)
		for left := h.picks - made; left > 0; left-- {
			best := p.choose(&g, left, &budget{})
			pick, gain, proof := best.picks[0], best.gain, best.proof
			if g.at(pick) != white || h.picks+gain != want || proof == unproven || (proof == optimal) != (made == 0) {
				t.Fatalf("%v after %d picks: a tile of colour %d for %d tiles, %s; want %d", h, made, g.at(pick), h.picks+gain, proof, want)
			}
			g.toggle(pick, first)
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
	wanted, best := free.picks[2], free.gain
	g.toggle(free.picks[1], first) // out of order
	if allowed := new(budget); p.choose(&g, 2, allowed).proof != optimal || allowed.spent > 0 {
		t.Errorf("a plan that holds costs %d walks", allowed.spent)
	}
	if g.toggle(wanted, second); p.choose(&g, 2, &budget{}).gain >= best || p.best.proof != optimalIfShy {
		t.Errorf("a spoilt plan gives way to %+v", p.best)
	}
	if g.toggle(wanted, second); p.choose(&g, 2, &budget{}).gain != best {
		t.Errorf("with its tile free again the plan is %+v", p.best)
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
			asked := request{grid: r.shyGrid(), picks: 1 + dice.Intn(min(3, r.picksLeft()))}
			enough := dice.Intn(30)
			p.reach(enough, asked, &budget{})
			best := p.shorten(enough, &budget{})

			own := r.position(ownGrid)
			most := bestShyScore(h, own.grid, asked.picks, freeTiles(r))
			if best.proof != unproven && len(r.ours)+asked.picks+best.gain != most {
				t.Fatalf("%+v, %d picks: the plan is %+v, and %d tiles can be had", r, asked.picks, best, most)
			}
			for _, pick := range best.picks {
				if !contains(freeTiles(r), pick) {
					t.Fatalf("%+v: the plan has %s", r, h.name(pick))
				}
				own.put(pick, first)
			}
			if got := h.plain(&own.grid).walk(h.steps).firsts; got != len(r.ours)+len(best.picks)+best.gain {
				t.Fatalf("%+v: the plan %+v scores %d", r, best, got)
			}
			pick := randomPick(r, dice)
			if len(best.picks) > 0 && dice.Intn(3) > 0 {
				pick = best.picks[0]
			}
			r = r.after(pick)
			r = r.after(randomPick(r, dice))
		}
	}
}

// bestShyScore tries every set of so many of the free tiles.
func bestShyScore(h header, g grid, picks int, free []tile) (best int) {
	if picks == 0 {
		return h.plain(&g).walk(h.steps).firsts
	}
	for i, t := range free {
		g.toggle(t, first)
		best = max(best, bestShyScore(h, g, picks-1, free[i+1:]))
		g.toggle(t, first)
	}
	return best
}

// mostPlainGain is that of a walk of up to so many steps, which finds a tile that it has not met as it likes.
func mostPlainGain(met map[[2]int]bool, a ant, steps int) int {
	if steps == 0 {
		return 0
	}
	at, best := [2]int{a.row, a.col}, 0
	was, known := met[at]
	for on, gain := range map[colour]int{white: 1, first: -1} {
		if !known || was == (on == first) {
			next, _ := a.step(on)
			met[at] = on == white
			best = max(best, gain+mostPlainGain(met, next, steps-1))
		}
	}
	if met[at] = was; !known {
		delete(met, at)
	}
	return best
}

func TestCeilingsAreTheMostThatAWalkGains(t *testing.T) {
	c, allowed := &newPlanner(header{}).ceilings, &budget{}
	c.raise(14, 1000, allowed)
	for steps := 0; steps <= 14; steps++ {
		if got, want := c.mostGain(steps), mostPlainGain(map[[2]int]bool{}, ant{colour: first}, steps); got != want {
			t.Errorf("%d steps gain %d at most, want %d", steps, got, want)
		}
	}
	if c.raise(150, 1000, allowed); len(c.bySteps) > 150 || allowed.spent > 20 {
		t.Errorf("%d walks prove %d ceilings, beyond their fuel", allowed.spent, len(c.bySteps))
	}
	if c.raise(150, 40_000, allowed); len(c.bySteps) != 151 { // only if the shorter ones bound the search well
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
func (s *searcher) marginAfter(p position, pick tile) int {
	return int(s.after(p, pick, &budget{}).margin)
}

// A change that should alter no pick must leave this digest as it is. After one
// that should, and that has won its match, paste in the digest that the failure prints.
func TestPicksAndWorkArePinned(t *testing.T) {
	t.Parallel()
	const want = "506ca7f16c428ac6"
	if runtime.GOARCH != "amd64" {
		t.Skip("fused multiply-adds round differently")
	}
	digest := fnv.New64a()
	for _, h := range []header{{25, 15, 100}, {35, 20, 200}, {12, 8, 300}, {4, 7, 30}} {
		s, planner, own := shippedSearcher(h, 8000), newPlanner(h), h.whiteGrid()
		for p := h.opening(); p.left > 0; {
			allowed := &budget{limit: 8000}
			pick := s.choose(&p, allowed).pick
			p.play(pick)
			fmt.Fprintln(digest, pick, allowed.spent)
		}
		for left := h.picks; left > 0; left-- {
			allowed := &budget{limit: 1000}
			pick := planner.choose(&own, left, allowed).picks[0]
			own.toggle(pick, first)
			fmt.Fprintln(digest, pick, allowed.spent)
		}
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

func TestMoreWorkBeatsLess(t *testing.T) {
	t.Parallel()
	dice, total := rand.New(rand.NewSource(6)), 0
	const games = 30
	for i := 0; i < games; i++ {
		h := topHeader(dice)
		h.picks = 10
		total += playShared(h, searching(h, learnedModel(), 16_000, 0), searching(h, learnedModel(), 500, 0)).margin(sideA)
	}
	if total < 6*games {
		t.Errorf("32 times the work wins %d games by %d tiles in all", games, total)
	}
}

func TestSearchDoesNotAllocate(t *testing.T) {
	s, dice := shippedSearcher(header{31, 20, 150}, 20_000), rand.New(rand.NewSource(4))
	for _, picks := range []int{0, 21, 37, 39} {
		p := randomPosition(s.walker, picks, dice)
		allowed := new(budget)
		if n := testing.AllocsPerRun(2, func() { *allowed = budget{limit: 20_000}; s.choose(&p, allowed) }); n > 0 {
			t.Errorf("after %d picks: %v allocations", picks, n)
		}
	}
}

// A search that keeps to its work, in steps this small, keeps to a clock too.
func TestSearchesStopWithTheBudget(t *testing.T) {
	const limit, overrun = 3000, 2000 // one visit scores up to three positions
	for _, h := range []header{{2, 2, 0}, {25, 15, 200}, {maxDim, 2, maxSteps}, {maxDim, 1800, maxSteps}} {
		p := h.opening()
		shared, own := &budget{limit: limit}, &budget{limit: limit}
		pick := shippedSearcher(h, limit).choose(&p, shared).pick
		planned := newPlanner(h).choose(&p.grid, h.picks, own).picks[0]
		if p.grid.at(pick) != white || p.grid.at(planned) != white || max(shared.spent, own.spent) > limit+overrun {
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
		for _, m := range []model{learnedModel(), wild} {
			s, most := newSearcher(h, m, 1, newMemory(300)), float64(min(h.dim*h.dim, h.steps))
			for p := h.opening(); p.left > 0; {
				best := s.choose(&p, &budget{limit: 300})
				if math.Abs(float64(best.margin)) > most+0.01 {
					t.Errorf("%v, %d left: expects %v", h, p.left, best.margin)
				}
				p.play(best.pick)
			}
		}
	}
}

// ---- A shared grid: the tree search

func TestTreeFindsTheOnlySavingSpoiler(t *testing.T) {
	h, dice, cases, found := header{25, 8, 100}, rand.New(rand.NewSource(9)), 0, 0
	s := shippedSearcher(h, 4000)
	for i := 0; i < 150; i++ {
		p := randomPosition(s.walker, 2*h.picks-2, dice)
		best, onWalk := int(s.endgame.solve(&p, &budget{}).margin), math.MinInt
		for _, pick := range s.walker.options(&p) {
			onWalk = max(onWalk, s.marginAfter(p, pick))
		}
		if onWalk < best {
			cases++
			if pick := s.tree.search(&p, math.MaxInt, &budget{limit: 4000}).pick; s.marginAfter(p, pick) == best {
				found++
			}
		}
	}
	if cases < 5 || found < cases*4/5 {
		t.Errorf("found the spoiler in %d of %d positions that need one", found, cases)
	}
}

func TestTreeSpendsItsBudgetAndKeepsItsWork(t *testing.T) {
	h := header{25, 10, 100}
	s, p, allowed := shippedSearcher(h, 20_000), h.opening(), &budget{limit: 20_000}
	p.play(s.choose(&p, allowed).pick)
	if allowed.spent < allowed.limit {
		t.Errorf("spent %d of %d", allowed.spent, allowed.limit)
	}
	if root := s.tree.root(&p, allowed); root.visits < 20 {
		t.Errorf("the next turn starts with %v visits", root.visits)
	}
}

func TestFullTreeEndsTheSearch(t *testing.T) {
	t.Parallel()
	h := header{7, 8, 20}
	s, p := shippedSearcher(h, 50_000), h.opening()
	room := cap(s.tree.nodes)
	if pick := s.choose(&p, &budget{}).pick; p.grid.at(pick) != white || len(s.tree.nodes) != room {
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
	if opening.left -= 2; nodeAfter(10, 11, 12) == node {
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
		s.choose(p, &budget{limit: 30_000})
		grown := 0
		for i := range s.tree.nodes {
			n, visits, tiles := &s.tree.nodes[i], float32(1), map[tile]bool{}
			for _, e := range s.tree.edgesOf(n) {
				visits, tiles[e.tile] = visits+e.visits, true
			}
			if len(tiles) != int(n.edges) {
				t.Fatalf("a node has %d edges to %d tiles", n.edges, len(tiles))
			}
			if n.tried > firstEdges {
				grown++
			}
			if n.visits != visits {
				t.Fatalf("a node has %v visits, and with its edges %v", n.visits, visits)
			}
		}
		if grown < 2 {
			t.Errorf("%d nodes have tried more than their first edges", grown)
		}
	})
}

func TestAValueIsTheMeanOfItsStaticValueAndItsReplies(t *testing.T) {
	eachPlayed(1, 20, func(s *searcher, p *position) {
		s.choose(p, &budget{limit: 10_000})
		for i, n := range s.tree.nodes {
			sum, weight := n.static.value*staticVisits, float32(staticVisits)
			for _, e := range s.tree.edgesOf(&n) {
				sum, weight = sum+e.value*e.visits, weight+e.visits
			}
			if math.Abs(float64(n.value-sum/weight)) > 0.001 {
				t.Fatalf("node %d has %v, want %v", i, n.value, sum/weight)
			}
		}
	})
}

// BenchmarkNodes searches rounds as in play, up to the solver's picks.
func BenchmarkNodes(b *testing.B) {
	dice, m, nodes, start := rand.New(rand.NewSource(1)), learnedModel(), 0, time.Now()
	for i := 0; i < b.N; i++ {
		h := topHeader(dice)
		s := newSearcher(h, m, 1, newMemory(50_000))
		for p := h.opening(); p.left > solveFrom; {
			allowed := &budget{limit: 50_000}
			s.tree.root(&p, allowed) // which may empty the tree
			nodes -= len(s.tree.nodes)
			p.play(s.choose(&p, allowed).pick)
			nodes += len(s.tree.nodes)
		}
	}
	b.ReportMetric(float64(nodes)/time.Since(start).Seconds()/1000, "nodes/ms")
}

// ---- A shared grid: the endgame solver

func TestEndgameEqualsBruteForce(t *testing.T) {
	t.Parallel()
	dice := rand.New(rand.NewSource(2))
	for i := 0; i < 80; i++ {
		left := 1 + i%solveFrom
		h := header{dim: 3 + dice.Intn([]int{1: 9, 8, 4, 2, 1, 1, 1}[left]), steps: dice.Intn(60)}
		h.picks = max(3+dice.Intn(2), (left+1)/2)
		s := shippedSearcher(h, 5000)
		p := randomPosition(s.walker, 2*h.picks-left, dice)
		want := h.plain(&p.grid).minimax(h.steps, left)
		best := s.choose(&p, &budget{})
		pick, margin, exact := best.pick, best.margin, best.exact
		p.play(pick)
		if kept := -h.plain(&p.grid).minimax(h.steps, left-1); !exact || int(margin) != want || kept != want {
			t.Errorf("%v, %d left: expects %v (exact: %t) and keeps %d, want %d", h, left, margin, exact, kept, want)
		}
	}
}

func TestALimitedSearchFindsTheBestOfItsTiles(t *testing.T) {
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
		worth := func(pick tile) int {
			after := p
			after.play(pick)
			return -h.plain(&after.grid).minimax(h.steps, left-1)
		}
		want := max(worth(tiles[0]), worth(tiles[1]))
		limited := p.limitedTo(tiles)
		best := s.choose(&limited, &budget{})
		if !contains(tiles, best.pick) || !best.exact || int(best.margin) != want || worth(best.pick) != want {
			t.Errorf("%v, %d left: of %v it finds %+v, want %d", h, left, tiles, best.estimate, want)
		}
		if again := s.choose(&p, &budget{}); again.margin != free.margin {
			t.Errorf("%v, %d left: the free margin goes from %v to %v", h, left, free.margin, again.margin)
		}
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

// Its votes against a count that picks each tile in turn. Walks this short have no fork beyond lateForks.
func TestPartnersCountTheThreatsThatAPickMakes(t *testing.T) {
	h, dice, total := header{25, 6, 50}, rand.New(rand.NewSource(3)), int32(0)
	s := shippedSearcher(h, 1)
	e := &endgame{walker: s.walker, allowed: &budget{}, width: exactWidth}
	for i := 0; i < 10; i++ {
		p := randomPosition(s.walker, 2*h.picks-3, dice)
		_, best := s.walker.lastPick(&p, &budget{})
		var votes [maxTiles]int32
		if needed := e.partners(p, best+1, &votes); needed != 2 || e.partners(p, best, new([maxTiles]int32)) > 1 {
			t.Errorf("a pick needs %d votes where no threat stands, and no fewer where one does", needed)
		}
		for _, pick := range h.tilesOf(&p.grid, white) {
			after := p
			after.grid.toggle(pick, second)
			if want := len(e.threats(&after, 0, everyFork, best+1)); int(votes[pick]) != want {
				t.Errorf("%s has %d votes, and makes %d threats", h.name(pick), votes[pick], want)
			}
			total += votes[pick]
		}
	}
	if total == 0 {
		t.Error("no pick makes a threat")
	}
}

func TestTheSolverLosesLessThanTheTreeInTheSameWork(t *testing.T) {
	t.Parallel()
	var bySolver, byTree float32
	eachPlayed(90, 5, func(s *searcher, p *position) {
		worth := func(e estimate) float32 { return s.after(*p, e.pick, &budget{limit: 50_000}).margin }
		guess, solved := s.tree.search(p, math.MaxInt, &budget{limit: 100_000}), shippedSearcher(s.walker.header, 10_000).choose(p, &budget{limit: 100_000})
		bySolver, byTree = bySolver+worth(solved.estimate), byTree+worth(guess.estimate)
	})
	if bySolver < byTree+12 {
		t.Errorf("the solver's picks come to %v tiles, and the tree's to %v", bySolver, byTree)
	}
}

// On the longest walks, the pairs of one position are more work than a turn has.
func TestTheSolverStopsSoonAfterItsBudget(t *testing.T) {
	h := header{maxDim, 10, maxSteps}
	s, allowed := shippedSearcher(h, 1000), &budget{limit: 3000}
	p := randomPosition(s.walker, 2*h.picks-3, rand.New(rand.NewSource(1)))
	if s.choose(&p, allowed); allowed.spent > 2*allowed.limit {
		t.Errorf("it spends %d of %d", allowed.spent, allowed.limit)
	}
}

func TestAnUnfinishedSolveIsNotExact(t *testing.T) {
	eachPlayed(1, 3, func(s *searcher, p *position) {
		if cut, whole := s.choose(p, &budget{limit: 500}), s.choose(p, &budget{}); cut.exact || !whole.exact {
			t.Errorf("cut short it gives %+v, and at leisure %+v", cut.estimate, whole.estimate)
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
	if h.fade(3); math.Abs(float64(h.gain(9))-9*historyKept/(3*historyKept+historyDoubt)) > 1e-6 {
		t.Errorf("the gain fades to %v", h.gain(9))
	}
}

func TestACorrectionLearnsWhatRepliesAddAndLastsOneSearch(t *testing.T) {
	var h history
	seen, half, other := evaluation{plain: 10}, evaluation{}, evaluation{}
	for i := range seen.keys {
		seen.keys[i], half.keys[i], other.keys[i] = uint16(i), uint16(2*i), uint16(100+i)
	}
	for i := 0; i < 200; i++ {
		h.correct(&seen, 99, 2) // which counts as mostNoted more
	}
	if a, b, c := h.correction(&seen), h.correction(&half), h.correction(&other); math.Abs(float64(a-mostNoted)) > 0.01 || math.Abs(float64(b-a/2)) > 0.01 || c != 0 {
		t.Errorf("the corrections are %v, with half of the threats %v, and with none %v", a, b, c)
	}
	if h.fade(1); h.correction(&seen) != 0 {
		t.Errorf("a correction of %v outlasts its search", h.correction(&seen))
	}
}

// A pick far from every walk makes a position new to the tree, with the same threats.
func TestCorrectionsForeseeWhatASearchFinds(t *testing.T) {
	var plainMiss, correctedMiss float32
	eachPlayed(16, 20, func(s *searcher, p *position) {
		root := s.choose(p, &budget{limit: 10_000}).root
		for _, e := range s.tree.edgesOf(root)[:root.tried] {
			if child, twin := &s.tree.nodes[e.child], *p; child.visits >= 16 {
				twin.play(e.tile)
				twin.put(s.walker.header.tile(0, 0), first)
				twin.put(s.walker.header.tile(0, 1), second)
				static := s.evaluator.evaluate(&twin, &budget{})
				plainMiss += (child.value - static.plain) * (child.value - static.plain)
				correctedMiss += (child.value - static.value) * (child.value - static.value)
			}
		}
	})
	if correctedMiss >= 0.7*plainMiss {
		t.Errorf("the square errors sum to %v, and to %v without the corrections", correctedMiss, plainMiss)
	}
}

func TestTreeWritesTheHistoryThatOrdersPicks(t *testing.T) {
	var ofChosen, ofWorst float32
	eachPlayed(16, 20, func(s *searcher, p *position) {
		found, ours := s.choose(p, &budget{limit: 10_000}), &s.histories[p.left&1]
		worst := s.tree.edgesOf(found.root)[0]
		for _, e := range s.tree.edgesOf(found.root)[:found.root.tried] {
			if e.value < worst.value {
				worst = e
			}
		}
		ofChosen, ofWorst = ofChosen+ours.gain(found.pick), ofWorst+ours.gain(worst.tile)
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
				s.histories[0].byTile[last] = tally{1e6, 1e5}
			}
			s.tree.visit(root, p, &budget{})
			for _, e := range s.tree.edgesOf(root) {
				if e.tile == last && (e.prior > 0.5) != (root.visits > 2*refreshFrom) {
					t.Fatalf("after %v visits the tile with the best history has a prior of %v", root.visits, e.prior)
				}
			}
		}
	})
}

func TestTilesAroundTheLatestPickAreProposed(t *testing.T) {
	h := header{25, 5, 10} // the ant gets nowhere near the last row
	p := round{h, second, []tile{h.tile(24, 0)}, []tile{h.tile(24, 24), h.tile(24, 12)}}.position(sharedGrid)
	var cols []int
	for _, e := range shippedSearcher(h, 1).proposed(&p) {
		if row, col := h.rowCol(e.tile); row == 24 {
			cols = append(cols, col)
		}
	}
	if sort.Ints(cols); !reflect.DeepEqual(cols, []int{10, 11, 13, 14}) {
		t.Errorf("the last row's picks are %v", cols)
	}
}

func TestPriorsFavourTheBestPicks(t *testing.T) {
	var ratios []float64 // of the best picks' priors to even ones
	eachPlayed(20, 2, func(s *searcher, p *position) {
		best, edges := int(s.choose(p, &budget{}).margin), s.proposed(p)
		var total, ofBest, bests float64
		for _, e := range edges {
			if total += float64(e.prior); s.marginAfter(*p, e.tile) == best {
				ofBest, bests = ofBest+float64(e.prior), bests+1
			}
		}
		if math.Abs(total-1) > 0.001 {
			t.Errorf("the priors sum to %v", total)
		}
		ratios = append(ratios, ofBest*float64(len(edges))/math.Max(1, bests))
	})
	if ratio, _ := meanOf(ratios); ratio < 5 {
		t.Errorf("the best picks are only %.1f times as likely as any", ratio)
	}
}

func TestExpIsCloseAndFlatFarOut(t *testing.T) {
	for x := -500.0; x <= 500; x += 0.7 {
		if ratio := float64(exp(float32(x))) / math.Exp(math.Max(-72*math.Ln2, math.Min(x, 72*math.Ln2))); !(ratio > 0.99 && ratio < 1.07) {
			t.Fatalf("exp(%v) is %v times too large", x, ratio)
		}
	}
}

// The trainer lists the clues plainly. With a weight of its own for each kind, both must give every tile the same odds.
func TestOddsAreThoseOfThePlainClues(t *testing.T) {
	t.Parallel()
	dice, m := rand.New(rand.NewSource(11)), model{net: learnedModel().net}
	for i := 0; i < 60; i++ {
		h := header{5 + dice.Intn(30), 8, 1 + dice.Intn(300)}
		s := newSearcher(h, m, 1, memory{})
		p, allowed, want := randomPosition(s.walker, dice.Intn(14), dice), &budget{}, map[tile]float32{}
		weights := &m.net.prior[p.stage()]
		for kind := range weights {
			weights[kind] = int16(dice.Intn(201) - 100)
		}
		for _, c := range s.appendClues(nil, &p) {
			want[c.tile] += float32(weights[c.kind]) * c.amount * clueScale / weightUnit
		}
		static := s.evaluator.evaluate(&p, allowed)
		edges, _ := s.proposer.propose(&p, &static, maxTiles, nil, allowed)
		for _, e := range edges {
			if ratio := e.prior / edges[0].prior * exp(want[edges[0].tile]) / exp(want[e.tile]); len(edges) != len(want) || ratio < 0.998 || ratio > 1.002 {
				t.Fatalf("%v: of %d picks, where %d have clues, %s has %v times its odds", h, len(edges), len(want), h.name(e.tile), ratio)
			}
		}
		if walks := 2 + len(static.threats) + min(scoredForks(p.left), len(h.plain(&p.grid).forks(h.steps))); allowed.spent != walks {
			t.Errorf("%v: %d walks count as %d", h, walks, allowed.spent)
		}
	}
}

// ---- A shared grid: the evaluation

func TestValuesForetellTheEnding(t *testing.T) {
	t.Parallel()
	for _, left := range []int{3, 4} {
		var values, endings []float64 // the second player's, over par
		eachPlayed(25, left, func(s *searcher, p *position) {
			overPar := func(margin float32) float64 {
				return float64(-margin*float32(p.mover().sign())) - float64(s.evaluator.yardstick.par)
			}
			values = append(values, overPar(s.evaluator.evaluate(p, &budget{}).value))
			endings = append(endings, overPar(s.choose(p, &budget{limit: 20_000}).margin))
		})
		var misses, spread float64
		for i, ending := range endings {
			misses, spread = misses+math.Pow(values[i]-ending, 2), spread+ending*ending
		}
		if misses > 0.75*spread {
			t.Errorf("%d left: the values' squared error is %.0f, and par's %.0f", left, misses, spread)
		}
	}
}

func TestTheBonusRunsStraightBetweenItsThreePoints(t *testing.T) {
	s := settings{lateBonus: bonus{tempo: 6}, middleBonus: bonus{net: 9}, openingBonus: bonus{threats: 9}}
	for left, want := range map[int]bonus{
		2: {}, 5: {tempo: 3}, 8: {tempo: 6}, 11: {tempo: 4, net: 3}, 17: {net: 9}, 20: {net: 6, threats: 3}, 26: {threats: 9},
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
				n := *s.evaluator.net
				n.bonuses[min(left, openingLeft)] = b
				s.evaluator.net = &n
				return forSecond * s.evaluator.evaluate(p, &budget{}).value
			}
			base := secondsValue(bonus{})
			var top float32
			amounts := h.plainInputs(p)
			for _, amount := range amounts[threatInput:][:topThreats] {
				top += float32(amount/2-usualTop) / topThreats
			}
			overUsual := base - float32(h.steps/7) - usualOverPar
			for b, want := range map[bonus]float32{{tempo: 1}: forSecond, {net: 1}: overUsual, {threats: 1}: top} {
				if got := secondsValue(b) - base; !near(got, want, 0.001) {
					t.Errorf("%d left: %+v adds %v, want %v", left, b, got, want)
				}
			}
		})
	}
}

func near(a, b, tolerance float32) bool { return a-b <= tolerance && b-a <= tolerance }

func TestForksAndThreatsAreScoredAgainstTheValue(t *testing.T) {
	h, ahead := header{25, 1, 140}, new(net)
	p := h.opening()
	ahead.output[p.stage()][hiddenUnits] = 7 // tiles over par, whatever the inputs
	static := newSearcher(h, model{net: ahead}, 1, memory{}).evaluator.evaluate(&p, &budget{})
	for i, f := range h.plain(&p.grid).forks(h.steps)[:closeForks] {
		if want := f.score - (140/7 + 7); int(static.scores[i]) != want || i < firstThreats && static.threats[i].score() != want || static.value != -(140/7+7) {
			t.Errorf("fork %d does not score %d in %+v", i, want, static)
		}
	}
}

func TestValuesAreScaledUpOnLongWalks(t *testing.T) {
	h, blank := header{60, 2, 1600}, model{net: new(net)}
	p, want := h.opening(), -math.Pow(4, 0.75)*(usualSteps/7) // par, which is the second player's
	if got := newSearcher(h, blank, 1, memory{}).evaluator.evaluate(&p, &budget{}).value; math.Abs(float64(got)-want) > 0.01 {
		t.Errorf("the value is %v, want %v", got, want)
	}
}

// A plainFork is a white tile as the ant first meets it.
type plainFork struct{ score, steps, lead, colour, row, col int }

// forks lists those of the walk, and of the two by two tiles in which it ends.
func (g plainGrid) forks(steps int) (forks []plainFork) {
	met, end, start := map[[2]int]bool{}, g.walk(steps), g.walk(0).margin()
	for n := 0; ; n++ {
		r := g.walk(n)
		if !g.has(r.row, r.col) || n > steps && (r.row/2 != end.row/2 || r.col/2 != end.col/2) {
			return forks
		}
		if at := [2]int{r.row, r.col}; g[r.row][r.col] == 0 && !met[at] {
			met[at] = true
			colour := g.walk(n+1).margin() - r.margin() // which it paints the tile
			g[r.row][r.col] = -1
			forks = append(forks, plainFork{-g.walk(steps).margin(), n, start - r.margin(), colour, r.row, r.col})
			g[r.row][r.col] = 0
		}
	}
}

// plainInputs is the twin of features: the amounts that the layout describes.
func (h header) plainInputs(p *position) (amounts [inputCount]int) {
	g, y := h.plain(&p.grid), h.yardstick()
	for i, t := range h.centre() {
		if c := p.grid.at(t); c == first || c == second {
			amounts[centreInput+2*i+int(c-first)] = inputUnit
		}
	}
	amounts[stageInput+p.stage()] = inputUnit
	amounts[leftInput] = min(p.left/2, mostLeft) - usualLeft
	amounts[stepsInput] = y.steps/4 - usualQuarter
	amounts[scaleInput] = int((y.scale - 1) * inputUnit)
	amounts[wallInput] = 2 * max(0, roomyDim-h.dim)

	forks, quiet := g.forks(h.steps), hopeless
	if len(forks) < earlyForks {
		quiet = y.scaled(1-g.walk(h.steps).margin()) - y.par
	}
	forks = forks[:min(len(forks), scoredForks(p.left))]
	type rank struct{ score, before int }
	var ranks []rank
	scores := []int{hopeless, hopeless}
	for i, f := range forks {
		score := y.scaled(f.score) - y.par
		ranks, scores = append(ranks, rank{score, i}), append(scores, score)
		if sort.Sort(sort.Reverse(sort.IntSlice(scores))); i < seenForks {
			copy(amounts[forkInput+i*forkInputs:], []int{
				scoreInput:    y.scaled(f.score) / 2,
				peakInput:     scores[0],
				runnerUpInput: scores[1] - usualRunnerUp,
				leadInput:     2 * y.scaled(f.lead),
				stepInput:     min(y.scaled(f.steps)-stepsPerFork*i, mostSteps) / 2,
				colourInput:   -f.colour * inputUnit / 2,
			})
		}
	}
	for i := 0; i < topThreats; i++ {
		ranks = append(ranks, rank{quiet, math.MaxInt})
	}
	sort.SliceStable(ranks, func(i, j int) bool { return ranks[i].score > ranks[j].score })
	for i, r := range ranks[:topThreats] {
		amounts[threatInput+i] = 2 * max(r.score, hopeless)
		amounts[latenessInput+i*latenesses+sort.SearchInts([]int{0, 1, 3, 7, 15}, r.before)] = inputUnit
	}
	return amounts
}

func TestFeaturesEqualThePlainOnes(t *testing.T) {
	t.Parallel()
	dice := rand.New(rand.NewSource(10))
	for i := 0; i < 100; i++ {
		h := header{5 + dice.Intn(30), 2 + dice.Intn(10), dice.Intn([]int{40, 200, 200, 700}[i%4])}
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

func TestNoPositionOverflowsAUnit(t *testing.T) {
	var reach [hiddenUnits]float32
	s := learnedSettings()
	for i, w := range decodeWeights(learnedWeights)[hiddenWeights:outputWeights] {
		input, amount := i/hiddenUnits, mostAmount
		if input < leftInput {
			amount = inputUnit
		}
		level := round32(s.inputFactor(input) * float32(w.level()))
		reach[i%hiddenUnits] += float32(amount) * max(level, -level)
	}
	for unit, most := range reach {
		if most >= 1<<(unitBits-1) {
			t.Errorf("unit %d can reach %v", unit, most)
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

func TestEverySettingHasItsOwnEffect(t *testing.T) {
	shipped, seen := decodeWeights(learnedWeights), map[string]int{}
	for i := range new(settings).dials() {
		s := plainSettings()
		*s.dials()[i].value += 1
		m := newModel(shipped, s)
		effect := fmt.Sprint(*m.net, s.exploration, s.caution)
		if other, found := seen[effect]; found || *m.net == *plainModel().net && i > 1 {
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
	dice := rand.New(rand.NewSource(1))
	exits := 0
	for i := 0; i < 400; i++ {
		h := header{dim: 2 + i%(maxDim-1), steps: dice.Intn([]int{8, 200, 200, maxSteps + 1}[i%4])}
		h.picks = 1 + dice.Intn(min(h.dim*h.dim/2, 60))
		w := newWalker(h)
		p := randomPosition(w, dice.Intn(2*h.picks), dice)
		plain := h.plain(&p.grid)
		want := plain.walk(h.steps)
		if want.steps < h.steps {
			exits++
		}
		if after, _ := h.walk(p.grid); len(h.tilesOf(&after, first)) != want.firsts || len(h.tilesOf(&after, second)) != want.seconds {
			t.Fatalf("%v: walk leaves %d and %d tiles, want %+v", h, len(h.tilesOf(&after, first)), len(h.tilesOf(&after, second)), want)
		}
		route := w.scoreForks(&p, w.trace(&p, everyFork), &budget{})
		forks, margin := route.forks, route.margin
		if margin != want.margin() {
			t.Fatalf("%v: trace gives %d, want %d", h, margin, want.margin())
		}
		const mover = -1
		scores := map[tile]int{}
		for _, f := range forks {
			scores[f.tile()] = f.score()
		}
		plain.eachPick(mover, func(row, col int) {
			got, isFork := scores[h.tile(row, col)]
			if !isFork {
				if dice.Intn(h.dim*h.dim) > 100 {
					return // a sample will do of the many tiles that the ant never meets
				}
				got = mover*margin + 1
			}
			if want := mover * plain.walk(h.steps).margin(); got != want {
				t.Fatalf("%v: picking %d %d scores %d, want %d", h, row, col, got, want)
			}
		})
	}
	if exits < 50 {
		t.Errorf("only %d ants left their grids", exits)
	}
}

// midRound is more positions than the processor can learn the branches of.
func midRound(w *walker) (positions [256]position) {
	dice := rand.New(rand.NewSource(1))
	for i := range positions {
		positions[i] = randomPosition(w, w.header.picks, dice)
	}
	return positions
}

// BenchmarkWalk scores every fork of mid-round positions, as the search does. The
// time includes each walk's copy of the grid; the steps are those from its fork on.
func BenchmarkWalk(b *testing.B) {
	w := newWalker(header{31, 20, 150})
	positions := midRound(w)
	var steps [len(positions)]int
	for i := range positions {
		plain := w.header.plain(&positions[i].grid)
		steps[i] = plain.walk(w.header.steps).steps
		route := w.trace(&positions[i], everyFork)
		for _, f := range route.forks {
			row, col := w.header.rowCol(f.tile())
			plain[row][col] = -1
			steps[i] += plain.walk(w.header.steps).steps - (w.header.steps - route.hops[f.hop()].runner.stepsLeft())
			plain[row][col] = 0
		}
	}
	b.ResetTimer()
	start, walked := time.Now(), 0
	for i := 0; i < b.N; i++ {
		p := &positions[i%len(positions)]
		w.scoreForks(p, w.trace(p, everyFork), &budget{})
		walked += steps[i%len(positions)]
	}
	b.ReportMetric(float64(time.Since(start))/float64(walked), "ns/step")
}

// BenchmarkRules is BenchmarkWalk's baseline: the walk that takes one step at a time.
func BenchmarkRules(b *testing.B) {
	w := newWalker(header{31, 20, 150})
	positions := midRound(w)
	b.ResetTimer()
	start := time.Now()
	for i := 0; i < b.N; i++ {
		w.header.walk(positions[i%len(positions)].grid)
	}
	b.ReportMetric(float64(time.Since(start))/float64(b.N*w.header.steps), "ns/step")
}

// ---- The review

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
			"loss: A 22.0, B 4.0, in picks that lose more than the search's noise of 1.5 tiles",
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
	for name, input := range variants {
		if r := reviewOf(input); r != clean {
			t.Errorf("%s: got %+v", name, r)
		}
	}
}

func TestReviewFindsThePlainScores(t *testing.T) {
	dice := rand.New(rand.NewSource(7))
	for i := 0; i < 40; i++ {
		h := header{dim: 2 + dice.Intn(20), steps: dice.Intn(150)}
		h.picks = 1 + dice.Intn(min(h.dim*h.dim/2, 6))
		game, kind, want := record{header: h}, []string{"shared", "own"}[i%2], ""
		var totals [2]int
		for round := 0; round < 2; round++ {
			grids := [2]plainGrid{newPlainGrid(h.dim), newPlainGrid(h.dim)}
			if kind == "shared" {
				grids[1] = grids[0]
			}
			for n := 0; n < 2*h.picks; {
				row, col := h.dim/2+int(2*dice.NormFloat64()), h.dim/2+int(2*dice.NormFloat64())
				if g := grids[n%2]; g.has(row, col) && g[row][col] == 0 {
					if g[row][col] = 1; kind == "shared" {
						g[row][col] = 1 - n%2*2
					}
					game.picks, n = append(game.picks, h.tile(row, col)), n+1
				}
			}
			var tiles [2]int
			tiles[round], tiles[1-round] = grids[0].walk(h.steps).firsts, grids[0].walk(h.steps).seconds
			if kind == "own" {
				tiles[1-round] = grids[1].walk(h.steps).firsts
			}
			totals = [2]int{totals[0] + tiles[0], totals[1] + tiles[1]}
			want += fmt.Sprintf(`margin \%+d \(exact\)[^\n]*\n\n.*\nround %d: A %d, B %d\n.*`, tiles[0]-tiles[1], round+1, tiles[0], tiles[1])
		}
		verdict := map[bool]string{true: "A wins", false: "B wins"}[totals[0] > totals[1]]
		if totals[0] == totals[1] {
			verdict = "draw"
		}
		reviewOf(game.String(), "-grid", kind, "-work", "100", "-v").wantMatch(t, 0, fmt.Sprintf(`(?s)%s\ntotal: A %d, B %d; %s\n$`, want, totals[0], totals[1], verdict))
	}
}

func TestReviewFindsAPlantedMistake(t *testing.T) {
	t.Parallel()
	h := header{25, 8, 150}
	good := searching(h, learnedModel(), 20_000, 0)
	g := playShared(h, func(r round, kind gridKind) (tile, error) {
		if r.seat == first && r.picksLeft() == 1 {
			return idler(h)(r, kind)
		}
		return good(r, kind)
	}, good)
	reviewOf(g.record.String(), "-work", "10000").wantMatch(t, 0, `tiles\ncostliest: round 1 pick 15, A `)

	// On an own grid, a pick in the corner costs what the plan had from its best use.
	reviewOf("15 2 30\n0 0\n", "-work", "100000").wantMatch(t, 0, `costliest: round 1 pick 1, A 0 0, loses \d+ \(exact\)(?s:.*)\? margin -\d+ \(exact\): A 0 0, A \d+ \d+\n(?s:.*)\nnext: B \d+ \d+, score 20 \(exact\); or `)
}

func TestReviewListsNoNoise(t *testing.T) {
	t.Parallel()
	h := header{25, 20, 150}
	g := playShared(h, searching(h, learnedModel(), 40_000, 0), searching(h, learnedModel(), 40_000, 0))
	g.record.picks = g.record.picks[:20]
	r := reviewOf(g.record.String(), "-work", "5000")
	if r.wantMatch(t, 0, `\nNo pick loses more than`); strings.Contains(r.stdout, "  margin ") {
		t.Errorf("a pick within the noise is listed:\n%s", r.stdout)
	}
}

func TestOnePickIsJudgedAsInTheWholeReview(t *testing.T) {
	t.Parallel()
	h := header{25, 8, 150}
	game := playShared(h, searching(h, learnedModel(), 300, 0), greedy(h)).record
	game.picks = game.picks[:14]
	whole := reviewOf(game.String(), "-work", "300").stdout
	for n := 1; n <= len(game.picks); n++ {
		alone := reviewOf(game.String(), "-work", "300", "-only", fmt.Sprint(n)).stdout
		if listed := strings.Contains(whole, fmt.Sprintf("\n%4d  ", n)); listed != strings.Contains(alone, ", loses ") {
			t.Errorf("pick %d alone gives\n%s\nand the whole review\n%s", n, alone, whole)
		}
	}
}

// A scriptedJudge has its estimates by the number of picks made and the last of them.
type scriptedJudge struct {
	judge
	estimates map[[2]int]estimate
}

func (j scriptedJudge) expect(r round) estimate {
	last := append([]tile{noTile}, r.theirs...)[len(r.theirs)]
	return j.estimates[[2]int{len(r.ours) + len(r.theirs), int(last)}]
}

func TestALossComparesLikeSearches(t *testing.T) {
	const played, better, reply = 20, 21, 22
	game := record{header: header{9, 2, 9}, picks: []tile{played, reply}}
	j := scriptedJudge{estimates: map[[2]int]estimate{
		{0, 0}:      {better, 10, false},
		{1, better}: {0, -8, false}, // searched as the pick played is, the better one gives A 8
		{1, played}: {23, -3, true},
		{2, reply}:  {0, 7, true},
	}}
	assessments, noise := []assessment{game.assess(j, 0), game.assess(j, 1)}, game.noise(j)
	want := []assessment{{0, estimate{0, 3, true}, estimate{better, 5, false}, estimate{0, 2, false}}, {1, estimate{0, 7, true}, estimate{23, 4, true}, estimate{0, 0, true}}}
	if !reflect.DeepEqual(assessments, want) || noise != noiseSpreads*2 {
		t.Errorf("got %+v with noise %v, want %+v", assessments, noise, want)
	}
}

func TestAnOwnGridMarginIsExactOnlyIfBothPlansAre(t *testing.T) {
	r := round{header{9, 2, 9}, second, nil, []tile{20}}
	for _, proofs := range [][2]proof{{optimal, unproven}, {unproven, optimal}, {optimal, optimalFromHere}} {
		j := ownJudge{plans: map[string]plan{"[]": {[]tile{21}, 0, 7, proofs[0]}, "[20]": {[]tile{22}, 0, 4, proofs[1]}}}
		if got, want := j.expect(r), (estimate{21, 3, proofs[1] == optimalFromHere}); got != want {
			t.Errorf("%v: got %+v, want %+v", proofs, got, want)
		}
	}
}

func TestAnOwnGridRoundIsHeldAgainstTheBestPlan(t *testing.T) {
	reviewOf("5 1 4\n2 2\n0 0\n", "-grid", "own").wantMatch(t, 0, `round 1: A 3, B 5\nthe best plan has 5 tiles \(proven optimal\): A is 2 short, and B 0\n`)
}

func TestReviewSaysWhatToPickNext(t *testing.T) {
	reviewOf("25 1 40\n12 12").wantMatch(t, 0, `\nnext: B \d+ \d+, margin -12 \(exact\)`) // A's, whoever is to pick
	reviewOf("25 1 40\n12 12").wantMatch(t, 0, `\nnext: B (\d+ \d+, margin -1[0-2] \(exact\)(; or |\n)){3}line`)
	const others = `, margin [-+][^;]+(; or \d+ \d+, margin [-+][^;]+){2}\nline: `
	opening := strings.TrimSpace(runWith("25 9 100\n-1 -1\n", "-work", "50000", "-grid", "shared").stdout)
	reviewOf("25 9 100", "-work", "50000").wantMatch(t, 0, "\nnext: A "+opening+others+"A "+opening+`, B \d+ \d+, A `)
	reply := strings.TrimSpace(runWith("25 1 40\n12 12\n", "-grid", "shared").stdout)
	reviewOf("25 1 40\n12 12").wantMatch(t, 0, `(?s)\n  12 [. ]*A.*\nnext: B `+reply+others+"B "+reply+"\n$")
	reviewOf("25 1 40\n12 12\n11 12").wantMatch(t, 0, `(?s)\nround 1: .*\nnext: B `)
}

// A line that the search has proved is a way to the margin that it promises.
func TestLinesLeadToWhatIsExpected(t *testing.T) {
	t.Parallel()
	ending := regexp.MustCompile(`\nnext: A .*?(?:margin|score) (\S+) \(exact\).*\nline: (.*)\n$`)
	for kind, h := range map[string]header{"shared": {7, 2, 30}, "own": {15, 20, 75}} {
		found := ending.FindStringSubmatch(reviewOf(record{header: h}.String(), "-grid", kind, "-work", "500000").stdout)
		if found == nil {
			t.Fatalf("%s: no proven line", kind)
		}
		g := newPlainGrid(h.dim)
		for _, pick := range strings.Split(found[2], ", ") {
			at, _ := integers(pick[1:])
			g[at[0]][at[1]] = map[byte]int{'A': 1, 'B': -1}[pick[0]]
		}
		if want, _ := strconv.Atoi(found[1]); g.walk(h.steps).margin() != want {
			t.Errorf("%s: %s leads to %+v, want %d", kind, found[2], g.walk(h.steps), want)
		}
	}
}

func TestReviewFromAPickGivesTheSameFigures(t *testing.T) {
	t.Parallel()
	h := header{25, 5, 100}
	game := playShared(h, greedy(h), idler(h)).record
	picks := regexp.MustCompile(`(?m)^ +\d+  [AB] .*?margin [^;\n]*`)
	scores := regexp.MustCompile(`(?m)^(round|total).*`)
	whole, late := reviewOf(game.String(), "-v").stdout, reviewOf(game.String(), "-v", "-from", "round 2 pick 3").stdout
	if got, want := picks.FindAllString(late, -1), picks.FindAllString(whole, -1)[12:]; !reflect.DeepEqual(got, want) ||
		!reflect.DeepEqual(scores.FindAllString(late, -1), scores.FindAllString(whole, -1)) || !strings.Contains(late, "\n pick  3\n") {
		t.Errorf("the whole review is\n%s\nand from pick 13 it is\n%s", whole, late)
	}
	for _, from := range []string{"13", "2:3", "2/3", "2.3"} {
		if r := reviewOf(game.String(), "-v", "-from", from); r != (result{0, late, ""}) {
			t.Errorf("-from %s: got %+v", from, r)
		}
	}
	for flags, status := range map[string]int{"-from 21": 0, "-from 1:11": 1, "-only 21": 1} {
		if r := reviewOf(game.String(), strings.Fields(flags)...); r.status != status || !strings.Contains(r.stderr, " is past the ") {
			t.Errorf("%s: got %+v", flags, r)
		}
	}
}

func TestTheCommandForOnePickRuns(t *testing.T) {
	file := filepath.Join(t.TempDir(), "it's a game")
	os.WriteFile(file, []byte(sampleRecord), 0o644)
	_, command, _ := strings.Cut(runWith("", "-review", file).stdout, "To search it for longer: toadant ")
	command, _, _ = strings.Cut(command, "\n")
	out, err := exec.Command("sh", "-c", toadant(command)).Output()
	if err != nil || !strings.Contains(command, "-time 2.5s") || !regexp.MustCompile(`it.\npick: round 2 pick 2, A 12 11, loses 18 (?s:.*): A 12 13\n$`).Match(out) {
		t.Errorf("%s gives %s, error %v", command, out, err)
	}
	reviewOf("25 1 40\n12 12\n12 11", "-only", "1:2").wantMatch(t, 0, "\npick: round 1 pick 2, B 12 11, is as good as any")
	reviewOf(sampleRecord, "-work", "3000000", "-seed", "7", "-grid", "shared").wantMatch(t, 0, "longer: toadant -review -only 2:2 -grid shared -seed 7 -work 10000000 #")
	if r := reviewOf(sampleRecord, "-work", "20000000"); strings.Contains(r.stdout, "longer") || !strings.Contains(r.stdout, "costliest") {
		t.Errorf("a search that fills the tree gives %+v", r)
	}
}

func TestThePlotHasEachMarginOnItsRow(t *testing.T) {
	var r report
	r.plot([]float32{-12, -10, -11.4, -10, -10, -10, -10, -10, -10, -10, -11}, 3)
	if want := lines("", "  -10 | * *******", "-10.5 |", "  -11 |          *", "-11.5 |  *", "  -12 |*", " pick  3         13"); r.String() != want {
		t.Errorf("got%s", &r)
	}
}

func TestARecordsCommentsGiveTheGridAndThePlayers(t *testing.T) {
	for comments, want := range map[string]string{
		"# the grid was own\n":                                "^header 25 1 40; own grid: the record says so\nA margin",
		"# The grid was OWN.\n":                               "^header 25 1 40; own grid: the record says so\n",
		"# A is Ann, and B is Bob Lee \r":                     `\nA is "Ann", and B is "Bob Lee"\.\n(?s:.*)\nloss: A \("Ann"\) 22.0, B \("Bob Lee"\) 4`,
		`# toadant is B, and A is "./a, \x1b"` + "\n":         `\nA is "./a, \\x1b", and B is "toadant"\.\n`,
		`# A is "x"..., and B is "# the grid was own"` + "\n": `^header 25 1 40; shared grid.*\nA is "x", and B is "# the`,
	} {
		reviewOf(comments+sampleRecord).wantMatch(t, 0, want)
	}
	reviewOf("# the grid was own\n"+sampleRecord, "-grid", "shared").wantMatch(t, 0, "^header 25 1 40; shared grid: -grid")
	reviewOf(strings.Replace(sampleRecord, "40\n", "40 # the grid was own\n", 1)).wantMatch(t, 0, "^header 25 1 40; own grid")
	reviewOf(sampleRecord+"# the grid was own").wantMatch(t, 0, "^header 25 1 40; own grid")
}

func TestARecordWithoutItsGrid(t *testing.T) {
	reviewOf("25 1 40\n12 12\n12 12\n").wantMatch(t, 0, "^header 25 1 40; own grid: both sides picked 12 12\n")
	reviewOf("25 1 40\n0 0\n12 11\n12 11\n0 0\n", "-grid", "own").wantMatch(t, 0, `\ntotal: A 26, B 2\d; `)
	reviewOf("25 1 40\n0 0\n12 11\n12 11\n0 0\n").wantMatch(t, 0, `\nThe grid is a guess.*: with -grid own it is A 26, B 2\d; \w.*\ntotal: A`)
}

func TestARecordsForfeitEndsItsReview(t *testing.T) {
	reviewOf("25 2 40\n12 12\n# B forfeits: header 25/2/40, round 1, pick 2: it has quit\n# A is x, and B is y").
		wantMatch(t, 0, `\nforfeit: B, "y", failed at round 1 pick 2: "it has quit"\n$`)
}

func TestAMistypedPickGetsAnotherTry(t *testing.T) {
	for clean, job := range map[string]job{"25 2 40\n12 12\n@3 3\n": play, "25 2 40\n12 12\n@11 12\n": question{}.review} {
		typed := func(mistakes string) (stdout, stderr string) {
			var out, log strings.Builder
			c := newConsole(options{work: 100, grid: sharedGrid}, time.Now, strings.NewReader(strings.Replace(clean, "@", mistakes, 1)), &out, &log)
			if c.typed = true; job(c) != nil {
				t.Errorf("%q ends the run", mistakes)
			}
			return out.String(), log.String()
		}
		want, _ := typed("")
		if got, messages := typed("3\n3 x\n99 1\n12 12\n"); got != want || strings.Count(messages, "; try again\n") != 4 {
			t.Errorf("got %q after %q, want %q", got, messages, want)
		}
	}
}

func TestAFolderIsTheSumOfItsGames(t *testing.T) {
	t.Parallel()
	dir, h := t.TempDir(), header{25, 3, 60}
	lost, worst, bySign := 0.0, 0.0, map[int]int{}
	for i := 0; i < 5; i++ {
		h.steps += 7
		g := record{header: h, kind: sharedGrid, names: [2]string{"ann", "bob"}}.play(greedy(h), searching(h, learnedModel(), 50, 0))
		os.WriteFile(filepath.Join(dir, fmt.Sprint("game ", i)), []byte(g.String()), 0o644)
		var ofAnn, pick float64
		alone := reviewOf(g.String()).stdout
		fmt.Sscanf(alone[strings.Index(alone, "\nloss: ")+1:], `loss: A ("ann") %f`, &ofAnn)
		for _, found := range regexp.MustCompile(`  A .* is better by ([\d.]+)`).FindAllStringSubmatch(alone, -1) {
			fmt.Sscan(found[1], &pick)
			worst = math.Max(worst, pick)
		}
		lost += ofAnn
		bySign[clamp(-1, g.margin(sideA), 1)]++
	}
	for name, text := range map[string]string{"bad": "25 2\nx", "board": start, ".hidden": "x", "quit": "25 1 40\n12 12\n# A is cy, and B is ann\n# B forfeits"} {
		os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644)
	}
	r := reviewOf("", dir)
	r.wantOnStderr(t, "8 of 8 files\n")
	r.wantMatch(t, 1, `^".*bad": not reviewed: line 2: .*\n".*board": not reviewed: .*toads.*\n(".*game \d": 25/3/\d+, shared grid; A \d.*\n){5}".*quit": .*forfeit: B, "ann"`)
	r.wantMatch(t, 1, fmt.Sprintf(`\n\n"ann": 6 games: won %d \(0 by a forfeit\), drew %d, lost %d, forfeited 1, unfinished 0\n  tiles lost: %.1f .*\n.*\n.*\n  costliest: .* loses %g[ .]`, bySign[1], bySign[0], bySign[-1], lost, worst))
	r.wantMatch(t, 1, `"cy": 1 games: won 1 \(1 by a forfeit\).*\n.*\n +as first player +4.0 +0.0 +0.0\n +as second player( +0.0){3}\n`)
	found := regexp.MustCompile(`costliest: (.*)\n +toadant (.*)`).FindStringSubmatch(r.stdout)
	if out, _ := exec.Command("sh", "-c", toadant(found[2])).Output(); !strings.Contains(string(out), "pick: "+found[1]+"\n") {
		t.Errorf("%s gives %s, want %s", found[2], out, found[1])
	}
	reviewOf(sampleRecord, filepath.Join(dir, "game 1"), filepath.Join(dir, "game 2")).wantMatch(t, 0, `"bob": 2 games`)
}

func TestMistakesAreSummedBySeatAndThird(t *testing.T) {
	r := report{game: reading{record: record{header: header{9, 3, 9}, picks: make([]tile, 11)}}}
	for i := range r.game.picks {
		r.assessments = append(r.assessments, assessment{index: i, better: estimate{margin: float32(i + 1)}})
	}
	if got, want := r.summary().lost, [2]lossTable{{{1, 3, 5}, {8, 10, 0}}, {{7, 9, 11}, {2, 4, 6}}}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// replayOf writes a game's answers as the site would, with A in seat 1. An answer starts with its side.
func replayOf(answers []string, scores [2]int) string {
	frames := `{"agentId":-1,"view":"0"}`
	for _, a := range answers {
		stdout, _ := json.Marshal(a[1:])
		frames += fmt.Sprintf(`,{"agentId":%d,"stdout":%s}`, 'B'-a[0], stdout)
	}
	agents := `{"index":1,"codingamer":{"pseudo":"ann\u001b\n"}},{"index":0,"arenaboss":{"nickname":"Boss"}}`
	return fmt.Sprintf(`{"frames":[%s],"scores":[%d.0,%d.0],"agents":[%s]}`, frames, scores[sideB], scores[sideA], agents)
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

// animation is frames that only move the ant.
func animation(frames int) []string { return strings.Fields(strings.Repeat("B ", frames)) }

func TestReplaysReadAsTheirRecords(t *testing.T) {
	t.Parallel()
	h := header{27, 15, 120}
	g := playShared(h, greedy(h), searching(h, learnedModel(), 100, 0))
	g.record.names = [2]string{"ann\x1b\n", "Boss"}
	answers, flags := g.record.answers(), []string{"-header", "27/15/120", "-grid", "shared", "-work", "50", "-from", "57"}
	plain := replayOf(answers, g.scores)
	clean, site := reviewOf(plain, flags...), fmt.Sprintf("site: A %d, B %d; agrees\ntotal: ", g.scores[sideA], g.scores[sideB])
	if want := strings.Replace(reviewOf(g.String(), flags...).stdout, "total: ", site, 1); clean.stdout != want {
		t.Errorf("the replay gives %+v, want %s", clean, want)
	}
	var indented bytes.Buffer
	json.Indent(&indented, []byte(plain), "", "\t")
	variants := savedVariants(indented.String())
	variants["seats with a point"] = strings.ReplaceAll(plain, `:1,`, `:1.0,`)
	variants["wrapped"] = `{"success":` + plain + "}"
	variants["wrapped twice"] = `{"success":{"gameResult":` + plain + "}}"
	variants["the public API's"] = `{"log":` + strings.NewReplacer("agentId", "agent", `"arenaboss":{"nickname":"Boss"}`, `"name":"Boss"`).Replace(plain) + "}"
	variants["ignored answer"] = replayOf(inserted(answers, 30, "A0 0\n"), g.scores)
	variants["ignored text, early"] = replayOf(inserted(answers, 29, "Agood game\n"), g.scores)
	variants["ignored nothing"] = replayOf(inserted(answers, 30, "A"), g.scores)
	variants["animated"] = replayOf(append(inserted(answers, 30, append(animation(120), "A0 0\n")...), animation(120)...), g.scores)
	for name, input := range variants {
		if r := reviewOf(input, flags...); r != clean {
			t.Errorf("%s: got %+v", name, r)
		}
	}
	file := filepath.Join(t.TempDir(), "game.json")
	os.WriteFile(file, []byte(plain), 0o644)
	if r := reviewOf("", append([]string{file}, flags...)...); r != reviewOf("", append(flags, file)...) || !strings.Contains(r.stdout, site) {
		t.Errorf("a file gives %+v", r)
	}
	reviewOf(replayOf(answers, [2]int{0, 1}), flags...).wantMatch(t, 0, `\nsite: A 0, B 1; differs .*header.*keep this replay\ntotal: `)
}

func TestAReplayNeedsNoHeader(t *testing.T) {
	t.Parallel()
	review := func(answers []string, scores [2]int) result {
		return reviewOf(replayOf(answers, scores), "-work", "1", "-from", "999")
	}
	for _, empty := range []record{{header: header{31, 16, 173}, kind: sharedGrid}, {header: header{15, 20, 75}, kind: ownGrid}, {header: header{25, 15, 110}, kind: ownGrid}} {
		h := empty.header
		g := empty.play(greedy(h), loner(h))
		if empty.kind == sharedGrid {
			g = empty.play(greedy(h), searching(h, learnedModel(), 100, 0))
		}
		likeliest := fmt.Sprintf(`^(header %d %d %d; %s grid.*inferred|Several .* %[5]v \(%[4]s\).*\nheader %[1]d %[2]d \d+; %[4]s)(?s:.*)`, h.dim, h.picks, h.steps, empty.kind, h)
		review(g.record.answers(), g.scores).wantMatch(t, 0, likeliest+`\nround 2: (?s:.*); agrees`)

		one := g.record.tiles(sideA)
		review(g.record.answers()[:2*h.picks], one).wantMatch(t, 0, likeliest+fmt.Sprintf(`round 1: A %d, B %d\n\nsite: .*agrees.*\ntotal: A %[1]d, B %[2]d;`, one[sideA], one[sideB]))
		review(g.record.answers(), [2]int{999, 0}).wantOnStderr(t, "no known league's gives its picks and the site's scores")
		if empty.kind == sharedGrid { // ranks and a forfeit do not tell the steps
			review(g.record.answers(), [2]int{0, 1}).wantMatch(t, 0, `^Several .*, and \d+ more\..*\nheader 31 16 150; shared`)
			onWalk := empty.play(greedy(h), greedy(h)) // nine picks are too few to tell the dimension if some are spoilers
			review(onWalk.record.answers()[:9], [2]int{0, -1}).wantMatch(t, 0, `\nheader 31 15 150; shared(?s:.*)\nforfeit: B`)
		}
	}
}

func TestAGuessedHeaderIsNoFact(t *testing.T) {
	t.Parallel()
	h := header{25, 15, 132}
	g := playShared(h, greedy(h), greedy(h))
	ranked, flags := replayOf(g.record.answers(), [2]int{clamp(0, g.margin(sideA), 1), clamp(0, g.margin(sideB), 1)}), []string{"-work", "50", "-from", "59", "-v"}
	if r := reviewOf(ranked, flags...); !strings.HasPrefix(r.stdout, "Several headers") || strings.Contains(r.stdout, "exact") || strings.Contains(r.stdout, "-header 25") {
		t.Errorf("got %+v", r)
	}
	loggedIn := strings.Replace(replayOf(g.record.answers(), g.scores), `"stdout"`, `"stderr":"header 25/15/132\n","stdout"`, 1)
	reviewOf(loggedIn, flags...).wantMatch(t, 0, `^header 25 15 132; shared grid: the site's scores say so\n(?s:.*)\(exact\)(?s:.*); agrees\n`)
	reviewOf(loggedIn, "-header", "25/15/130").wantOnStderr(t, "the replay's header is 25/15/132, and -header says 25/15/130")
}

func TestForfeitsInReplays(t *testing.T) {
	const roundOne, ann, boss = "A12 12|B11 12|A13 13|B14 14", `A, "ann\x1b\n", `, `B, "Boss", `
	for _, c := range []struct {
		answers string
		scores  [2]int
		want    string
	}{
		{"A12 12|B11 12|A", [2]int{-1, 0}, ann + "timed out at round 1 pick 3"},
		{"A12 12|B11 12|A", [2]int{0, 1}, ann + "timed out at round 1 pick 3"},
		{"A12 12", [2]int{0, -1}, boss + "timed out at round 1 pick 2"},
		{"A", [2]int{-1, 0}, ann + "timed out at round 1 pick 1"},
		{"A12 12|B11 12", [2]int{0, -1}, boss + "timed out at round 1 pick 2"},
		{"A12 12|B11 12|A11 12", [2]int{-1, 0}, ann + `answered "11 12" at round 1 pick 3: the tile is already taken; if each player had its own grid, pass -grid own`},
		{"A12 12|B11 12|Aoops", [2]int{0, 2}, ann + `answered "oops" at round 1 pick 3: a pick is two integers, row and col`},
		{roundOne + "|B|B|A", [2]int{-1, 0}, ann + "timed out at the turn of -2 -2, after round 1 pick 4"},
		{roundOne + "|A0 0", [2]int{-1, 0}, ann + "timed out at the turn of -2 -2, after round 1 pick 4"},
		{"A12 12|B11 12|A13 13|A0 0", [2]int{-1, 0}, ann + "timed out at the turn of -2 -2, after round 1 pick 3"},
		{roundOne + "|B", [2]int{0, -1}, boss + "timed out at round 2 pick 1"},
		{roundOne + "|A0 0|B1 1", [2]int{-1, 0}, ann + "timed out at round 2 pick 2"},
		{roundOne + "|B1 1|A2 2|B3 3|A4 4", [2]int{-1, 9}, ann + "timed out at round 2 pick 4"},
	} {
		r := reviewOf(replayOf(strings.Split(c.answers, "|"), c.scores), "-header", "25/2/40", "-grid", "shared", "-work", "1")
		if !strings.Contains(r.stdout, "\nforfeit: "+c.want+"\n") {
			t.Errorf("%s with %v: got %+v", c.answers, c.scores, r)
		}
	}
	tooltip := strings.Replace(replayOf([]string{"A12 12"}, [2]int{7, 5}), "{", `{"tooltips":["{\"text\":\"$0 timeout!\"}"],`, 1)
	reviewOf(tooltip, "-header", "25/2/40").wantMatch(t, 0, "^Several .*, 25/2/40 \\(own\\)\\.(?s:.*)\nforfeit: "+boss+"timed out at round 1 pick 2\n")
}

func TestReplaysThatAreRefused(t *testing.T) {
	opening := []string{"A12 12\n", "B11 12\n"}
	for input, message := range map[string]string{
		replayOf([]string{"AMOVE 1\n", "BWAIT\n", "AWAIT\n"}, [2]int{}):           `another game: the answer "MOVE 1"`,
		replayOf(append(opening, "A99 1\n", "B1 1\n"), [2]int{}):                  `A answered "99 1" at round 1 pick 3: the tile is off the grid`,
		replayOf(append(opening, "A25 1\n"), [2]int{33, 41}):                      `the header 25/2/40 does not fit the replay: A answered "25 1"`,
		replayOf(append(opening, "B1 1\n"), [2]int{}):                             `answer 3, "1 1", is out of turn`,
		replayOf(opening, [2]int{}):                                               "ends after 2 of 8 picks",
		replayOf(append(opening, "A"), [2]int{1, 0}):                              "ends after 2 of 8 picks",
		replayOf(strings.Split(strings.Repeat("A1 1|", 8000)+"B", "|"), [2]int{}): "more answers than any grid has room for",
		replayOf(opening, [2]int{})[:50]:                                          "cut off",
		`{"frames":[{"agentId":2}]}`:                                              "more than two players",
		`{"scores":[1` + strings.Repeat("0", 3000) + "]}":                         `cannot unmarshal number 1000`,
		strings.Replace(replayOf(opening, [2]int{}), "[0.0", "[null", 1):          "lacks answers or two scores",
		strings.Replace(replayOf(opening, [2]int{}), "[0.0", "[0,0", 1):           "lacks answers or two scores",
		`{"id":404,"message":"no such game"}`:                                     "no such game",
		"<html>\n<h1>502</h1>":                                                    "a web page",
		`{"scores":{"0":3,"1":-1},"errors":{"0":[],"1":["x"]}}`:                   "a referee's -l log",
		"\x1f\x8b\x08\x00\xff":                                                    "compressed",
		" [\n" + replayOf(opening, [2]int{}) + "]":                                "a JSON list",
		replayOf(opening, [2]int{}) + "\n{}":                                      "give each game a file",
		"Too Many Requests":                                                       "the site's error",
		strings.Repeat(" ", maxReviewed+1):                                        "over the limit of 16 MB",
		sampleRecord:                                                              "the record's header is 25/1/40, and -header says 25/2/40",
	} {
		r := reviewOf(input, "-header", "25/2/40")
		r.want(t, 1, 0, 1)
		if r.wantOnStderr(t, message); len(r.stderr) > 250 {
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

func TestBadRecords(t *testing.T) {
	for input, message := range map[string]string{
		"# nothing\n":               "the input is empty",
		"25 2 4 0\n":                "the header is three integers",
		sampleRecord + sampleRecord: `line 8: "25 1 40": a pick is two integers; if this is the header of a second game`,
		"25 2 40\n1 1\n1 1\n# the grid was shared": `line 3: "1 1": the tile is already taken, and the record says`,
		"15 2 40\n1 1\n1 1\n1 1\n":                 `line 4: "1 1": the tile is already taken`,
		"25 2 40\n#\n1 25\n":                       `line 3: "1 25": the tile is off the grid`,
		"25 2 40\n1\n":                             "a pick is two integers",
		sampleRecord + "0 0\n":                     `line 7: "0 0": a pick too many: the game ended after 4; the answer to -2 -2 is no pick`,
		sampleRecord + "B wins\n":                  `line 7: "B wins": the game has ended, and a remark needs a #`,
		"\xff\xfe#\x00\n\x002\x00":                 "must be UTF-8",
	} {
		r := reviewOf(input)
		r.want(t, 1, 0, 1)
		r.wantOnStderr(t, message)
	}
	for _, args := range []string{"-review -emit go", "-review -from 0", "-review -header 25/1", "-review a b -only 1", "-review -only 4 -from 1", "-from 2", "-only 1", "-review -from 3:1", "-review -from 1:0", "-header 25/1/40"} {
		runWith(sampleRecord, strings.Fields(args)...).want(t, 2, 0, 1)
	}
}

func TestReviewShowsProgress(t *testing.T) {
	var progress strings.Builder
	c, game := newConsole(options{work: 100}, time.Now, nil, io.Discard, io.Discard), playShared(header{9, 1, 9}, idler(header{9, 1, 9}), idler(header{9, 1, 9}))
	if _, err := newReport(c, reading{record: game.record, ended: true}, question{}, &progress); err != nil || !strings.Contains(progress.String(), "pick 4 of 4") {
		t.Errorf("got %q, error %v", &progress, err)
	}
}

// FuzzReview wants a report that ends as the game does, or one message. The bytes are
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
	ending := regexp.MustCompile(`\n(next: [AB] \d+ \d+, .*\nline: [AB] \d.*|total: A \d+, B \d+; (A wins|B wins|draw)|forfeit: [AB].*|  line: .*)\n$`)
	f.Fuzz(func(t *testing.T, text string, own bool, picks []byte) {
		args, typed := []string{"-work", "50", "-grid", map[bool]string{true: "own", false: "shared"}[own]}, text
		var answers []string
		for i := 0; i+1 < min(len(picks), 60); i += 2 {
			pick := fmt.Sprint(picks[i]%16, picks[i+1]%16)
			typed, answers = typed+"\n"+pick, append(answers, side(picks[i]/128).String()+pick)
		}
		if text == "" {
			typed = replayOf(answers, [2]int{len(picks)%3 - 1, 0})
		}
		if strings.HasPrefix(typed, "{") && len(picks)%8 != 1 {
			args = append(args, "-header", "9/1/30")
		}
		r, c := reviewOf(typed, args...), newConsole(options{}, time.Now, strings.NewReader(typed), io.Discard, io.Discard)
		c.commented = true
		c.next()
		if _, cause := parseSquares(c.text); r.status != 0 && (cause == "" || strings.HasPrefix(c.text, "[")) { // bad boards get a message each
			r.want(t, 1, len(r.answers()), max(1, strings.Count("\n"+r.stderr, "\ntoadant: line ")))
		} else if r.status != 0 {
			r.want(t, 1, 0, 1)
		} else if r.status == 0 && (!ending.MatchString(r.stdout) || strings.Contains(r.stdout, "NaN ")) {
			t.Fatalf("got %+v", r)
		}
	})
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
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return result{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func runArena(t *testing.T, args ...string) result {
	return runSelf(t, append([]string{"-limit", "1h"}, args...)...)
}

func (r result) wantMatch(t *testing.T, status int, pattern string) {
	t.Helper()
	if r.status != status || !regexp.MustCompile(pattern).MatchString(r.stdout) {
		t.Errorf("got %+v, want status %d and %s on stdout", r, status, pattern)
	}
}

func TestEqualCommandsScoreEvenly(t *testing.T) {
	bot := toadant("-work 100")
	r := runArena(t, "-us", bot, "-arena", bot, "-games", "20")
	var margin, interval float64
	_, summary, _ := strings.Cut(r.stdout, "in 20 games, ")
	if _, err := fmt.Sscanf(summary, "margin %f ±%f; forfeits: 0 by us, 0 by the rival\n", &margin, &interval); err != nil || math.Abs(margin) > 1.5*interval {
		t.Errorf("got %+v, error %v", r, err)
	}
}

func TestOurSideIsAProcessTooAndIsNotToldTheGrid(t *testing.T) {
	dir := t.TempDir()
	sh, err := exec.LookPath("sh")
	if err != nil {
		t.Fatal(err)
	}
	spy := fmt.Sprintf("#!%s\necho \"$2\" >&2\nexec %[1]s \"$@\"\n", sh)
	if err := os.WriteFile(filepath.Join(dir, "sh"), []byte(spy), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	r := runArena(t, "-arena", "greedy", "-time", "1ms", "-games", "1", "-grid", "own")
	if r.wantOnStderr(t, toadant("-time 1ms")); strings.Contains(r.stderr, "-grid") {
		t.Errorf("our side is told the grid: %s", r.stderr)
	}
}

func TestFixedWorkRepeatsWhateverTheJobs(t *testing.T) {
	for _, rival := range []string{"greedy", toadant("-work 100")} {
		args := []string{"-arena", rival, "-games", "5", "-jobs"}
		alone, together := runArena(t, append(args, "1", "-work", "300")...), runArena(t, append(args, "4", "-work", "300")...)
		times := regexp.MustCompile(`[\d.]+ ms`)
		if alone.wantMatch(t, 0, "in 5 games"); times.ReplaceAllString(alone.stdout, "") != times.ReplaceAllString(together.stdout, "") {
			t.Errorf("one job gives %+v, and four %+v", alone, together)
		}
	}
}

func TestForfeitsAreOnlyCounted(t *testing.T) {
	m := match{names: [2]string{"y", "x"}, out: io.Discard, seen: map[string]bool{}}
	for i, g := range []game{{scores: [2]int{5, 1}}, {scores: [2]int{0, 2}}, {scores: [2]int{3, 3}}, {foul: io.EOF, fouler: sideB}, {foul: io.EOF, fouler: sideB}, {foul: io.EOF}} {
		g.record, g.took = record{header: header{9, 1, i}, picks: make([]tile, 4)}, [2]time.Duration{40 * time.Millisecond, time.Second / 2}
		m.add(g, sideA)
	}
	if want := `against "x": 50.0% of the points (12.5 to 87.5) in 3 games, margin +0.7 ±3.5; forfeits: 1 by us, 2 by the rival`; m.summary() != want {
		t.Errorf("got %s, want %s", m.summary(), want)
	}
	if want := lines(`mean time for a pick: 20.0 ms by us, "y", and 250.0 ms by the rival`, "sequential test: it needs 20 games to say anything, and has 3"); m.notes(1) != want {
		t.Errorf("got %s, want %s", m.notes(1), want)
	}
	runArena(t, "-arena", "gredy", "-work", "100", "-games", "2").
		wantMatch(t, 1, `it has quit\n.*no game was played to the end.* 2 by the rival\n`)
	onlyFromNine := `read dim; [ $dim = 9 ] || exit; { echo 9; cat; } | ` + toadant("-work 1")
	runArena(t, "-arena", onlyFromNine, "-work", "100", "-games", "2", "-header", "9/2/20,11/2/20").wantMatch(t, 0, "in 1 games.* 1 by the rival")
	runArena(t, "-arena", "greedy", "-us", "true", "-games", "2").wantMatch(t, 1, `game 2 of 2: "true" forfeits: .* it has quit\n.*forfeits: 2 by us, 0 by the rival`)
	runArena(t, "-us", onlyFromNine, "-arena", "greedy", "-games", "2", "-header", "9/2/20,11/2/20").wantMatch(t, 1, "in 1 games.* 1 by us")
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
	runSelf(t, "-h").wantOnStderr(t, "-p1 command")
	runArena(t, "-arena", "greedy", "-header", "5/1/9", "-games", "1", "-work", "9", "-time", "1s").wantOnStderr(t, "-time has no effect")
}

func TestFarSeedsGiveOtherGames(t *testing.T) {
	t.Parallel()
	heard := map[string]string{}
	for _, seed := range []string{"1", "2049", "-2047", "2147483648", "17592186044417"} {
		r := runArena(t, "-us", "head -n 3 | xargs >&2", "-arena", "greedy", "-games", "3", "-jobs", "1", "-seed", seed)
		for _, h := range regexp.MustCompile(`\d+ \d+ \d+`).FindAllString(r.stderr, -1) {
			if heard[h] != "" {
				t.Errorf("seeds %s and %s both play %s", heard[h], seed, h)
			}
			heard[h] = seed
		}
	}
	if len(heard) != 15 {
		t.Errorf("the headers are %v", heard)
	}
}

func TestCopiesOfAGameAreNoEvidence(t *testing.T) {
	t.Parallel()
	runArena(t, "-us", toadant("-work 200"), "-arena", "greedy", "-header", "9/2/30", "-games", "22", "-sprt", "1").
		wantMatch(t, 0, `game 22 of 22: .* a copy .*\n.*\n2 of the 22 finished games are distinct.*\n.*needs 20 games.*\n.* in 2 games`)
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
		text, _ := os.ReadFile(name)
		kept += fmt.Sprintf("%s %s;", filepath.Base(name), text)
	}
	if kept != "game-0001.txt one;game-0002.txt two;" {
		t.Errorf("the folder has %s", kept)
	}
}

func TestRivalHearsTheHeadersInTurnAndOneEndOfRound(t *testing.T) {
	t.Parallel()
	spy := `while read l; do echo $l >&2; echo $l; done | ` + toadant("-work 1 -grid shared")
	r := runArena(t, "-arena", spy, "-work", "9", "-games", "3", "-jobs", "1", "-header", "15/1/9,7/1/8")
	const asB, asA = `15\n1\n9\n\d+ \d+\n-1 -1\n`, `7\n1\n8\n-1 -1\n-2 -2\n\d+ \d+\n`
	if r.wantMatch(t, 0, "game 3 of 3"); !regexp.MustCompile("^" + asB + asA + asB + "$").MatchString(regexp.MustCompile(`game \d, rival: `).ReplaceAllString(r.stderr, "")) {
		t.Errorf("the rival heard %q", r.stderr)
	}
}

func TestSavedGamesCanBeReviewed(t *testing.T) {
	for rival, ending := range map[string]string{"greedy": `\ntotal: .*; A wins\n$`, "true": `\nforfeit: B, "true", .*it has quit"\n$`} {
		dir := filepath.Join(t.TempDir(), "games")
		runArena(t, "-arena", rival, "-work", "1000", "-games", "1", "-save", dir)
		saved, err := os.ReadFile(filepath.Join(dir, "game-0001.txt"))
		if err != nil || strings.Contains(string(saved), "\n# B forfeits: ") != (rival == "true") {
			t.Fatalf("saved %q, error %v", saved, err)
		}
		reviewOf(string(saved), "-work", "50").wantMatch(t, 0, ending)
	}
}

func TestTheToolsPlayOwnGrids(t *testing.T) {
	t.Parallel()
	dir, bot := t.TempDir(), toadant("-work 3000 -grid own")
	runSelf(t, "-p1", bot, "-p2", bot, "-grid", "own", "-header", "15/20/75", "-limit", "1h").wantMatch(t, 0, "^118\n118\n$")
	runArena(t, "-arena", "greedy", "-work", "3000", "-grid", "own", "-header", "17/9/60", "-games", "2", "-save", dir).wantMatch(t, 0, "100.0% of the points")
	reviewOf("", filepath.Join(dir, "game-0002.txt"), "-work", "50").wantMatch(t, 0, `^header 17 9 60; own grid: the record says so\nA is "greedy", and B is "toadant"(?s:.*)B wins`)
}

func TestFoulsAreNamed(t *testing.T) {
	for command, cause := range map[string]string{
		`while read l; do echo 4 4; done`:     `round 1, pick 4: "4 4": the tile is taken`,
		`printf "4 4\r4 4\r"; cat >/dev/null`: `round 1, pick 4: "4 4": the tile is taken`,
		`printf %0200000d 0`:                  "over-long line, of more than 64 KB",
		`echo slow`:                           `late: "slow" came after`,
		`while read l; do echo 4 9; done`:     `"4 9" is no tile`,
		`while read l; do echo 4,5; done`:     `"4,5" is no tile`,
		`true`:                                "it has quit",
		`sleep 60`:                            "late: no answer",
	} {
		h := header{9, 3, 40}
		rival := patient(t, command, h)
		if tick, late := map[string]time.Duration{"echo slow": time.Nanosecond, "sleep 60": 2 * pauseTick}[command]; late {
			rival.limit, rival.picks, rival.now = 0, 1, (&stopwatch{tick: tick}).now
		}
		if g := playShared(h, idler(h), rival.pick); g.foul == nil || g.fouler != sideB || !strings.Contains(g.foul.Error(), cause) {
			t.Errorf("%s: got %+v, want the rival's foul: %s", command, g, cause)
		}
	}
}

func TestAPauseOfTheArenaIsNobodysFault(t *testing.T) {
	b := patient(t, "while read l; do echo 1 1; done", header{9, 2, 9})
	b.limit = siteLimit
	for picks, want := range []error{nil, errPaused} { // only the first answer has a second
		readings := 0
		b.picks, b.now = picks, func() time.Time {
			readings++
			return time.Time{}.Add(time.Duration(min(readings, 2)) * time.Second / 2)
		}
		if _, err := b.ask(0, 0); err != want {
			t.Errorf("after %d picks: got %v, want %v", picks, err, want)
		}
	}
	// The bot stops the referee for longer than any first answer may take, but only once.
	once := fmt.Sprintf(`read l; read l; read l; read l; echo began >&2; mkdir %s 2>&- && { kill -STOP $PPID; sleep 1.1; kill -CONT $PPID; }; echo 0 0; read l; echo; read l; echo 0 0`,
		shellQuote(filepath.Join(t.TempDir(), "once")))
	log := filepath.Join(t.TempDir(), "log")
	runSelf(t, "-p1", once, "-p2", toadant("-work 1"), "-header", "9/1/9", "-limit", "1s", "-l", log).wantMatch(t, 0, `^\d+\n\d+\n$`)
	if text, _ := os.ReadFile(log); !strings.Contains(string(text), `["began","began"]`) {
		t.Errorf("the game is not played again: %s", text)
	}
}

func TestAnInterruptedMatchGivesItsSummary(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	arena := exec.Command(self, "-arena", "greedy", "-work", "1", "-games", "99999", "-save", dir)
	out, err := arena.StdoutPipe()
	if err != nil || arena.Start() != nil {
		t.Fatal("the arena does not start:", err)
	}
	stdout := bufio.NewReader(out)
	stdout.ReadString('\n')
	arena.Process.Signal(os.Interrupt)
	rest, _ := io.ReadAll(stdout)
	saved, _ := os.ReadDir(dir)
	if arena.Wait() == nil || !strings.Contains(string(rest), fmt.Sprintf(" in %d games, ", len(saved))) {
		t.Errorf("it saves %d files, and ends with %s", len(saved), rest)
	}
	reviewOf("", dir, "-work", "1", "-from", "999").wantMatch(t, 0, "unfinished 0\n")
}

func TestBothBotsStartBeforeTheFirstTurn(t *testing.T) {
	started := shellQuote(filepath.Join(t.TempDir(), "started"))
	waiting := fmt.Sprintf("for i in $(seq 600); do [ -e %s ] && exec %s; sleep 0.1; done", started, toadant("-work 1"))
	runSelf(t, "-p1", waiting, "-p2", "touch "+started, "-header", "9/1/9", "-limit", "1h").wantMatch(t, 0, "^0\n-1\n$")
}

func TestFixedWorkHasTimeInTheRefereeToo(t *testing.T) {
	if usual := new(terms); usual.limitOf("./bot -work 1500000") != workLimit || usual.limitOf("./bot -time 1s -work 0") != siteLimit {
		t.Error("the limit does not follow the command")
	}
	slow := "read l; read l; read l; read l; echo 0 0; read l; sleep 0.4; echo; read l; echo 0 0 # -work 5"
	runSelf(t, "-p1", slow, "-p2", toadant("-work 1"), "-header", "9/1/9").wantMatch(t, 0, `^\d+\n\d+\n$`)
}

// The bots' children inherit a pipe, which so ends only with the last of them:
// if one lives on, this test never returns.
func TestNothingOutlivesItsGame(t *testing.T) {
	t.Parallel()
	launcher := "sleep 9999 & "
	if _, err := exec.LookPath("setsid"); err == nil {
		launcher += "setsid sh -c '(while sleep 0.1; do :; done) &'; env -i sleep 9999 & "
	}
	runArena(t, "-games", "1", "-us", launcher+toadant("-work 100"), "-arena", "greedy").wantMatch(t, 0, `in 1 games, margin [-+][0-9.]+;`)

	stuck := launcher + "read l; echo stuck >&3; wait" // once it has read the header, the game is under way
	for _, args := range [][]string{{"-games", "1", "-arena", "greedy", "-us", stuck}, {"-p1", stuck, "-p2", "cat"}} {
		for _, signal := range []os.Signal{syscall.SIGTERM, os.Kill} { // a background job ignores an interrupt
			tool, temporary := exec.Command(self, append(args, "-limit", "1h")...), t.TempDir()
			out, in, err := os.Pipe()
			tool.Env, tool.ExtraFiles = append(os.Environ(), "TMPDIR="+temporary), []*os.File{in}
			if err != nil || tool.Start() != nil {
				t.Fatal("the tool does not start:", err)
			}
			in.Close()
			if line, _ := bufio.NewReader(out).ReadString('\n'); line != "stuck\n" {
				t.Errorf("the bot says %q", line)
			}
			tool.Process.Signal(signal)
			io.Copy(io.Discard, out)
			out.Close()
			tool.Wait()
			if left, _ := os.ReadDir(temporary); len(left) > 0 {
				t.Errorf("%v leaves %s behind", signal, left[0].Name())
			}
		}
	}
}

func TestSequentialTestErrsAsOftenAsItSays(t *testing.T) {
	t.Parallel()
	const gain, matches = 1.5, 1000
	dice := rand.New(rand.NewSource(1))
	for truth, wrong := range []string{"a gain", "no gain"} {
		errs := 0
		for i := 0; i < matches; i++ {
			var m match
			for m.verdict(gain) == undecided {
				m.margins = append(m.margins, gain*float64(truth)+4*dice.NormFloat64())
			}
			if strings.HasPrefix(m.verdict(gain), wrong) {
				errs++
			}
		}
		if errs < 0.02*matches || errs > 0.065*matches {
			t.Errorf("%q is the wrong verdict in %d of %d matches", wrong, errs, matches)
		}
	}
	runArena(t, "-arena", "greedy", "-work", "200", "-games", "500", "-sprt", "10").wantMatch(t, 0, `either way: a gain.*\n.* in 20 games`)
}

func TestArenaIntervals(t *testing.T) {
	share, low, high := shareOf(81, 100)
	mean, interval := meanOf([]float64{1, 3, 5, 7})
	if got, want := fmt.Sprintf("%.3f", []float64{share, low, high, mean, interval}), "[0.810 0.722 0.875 4.000 2.530]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestReferee(t *testing.T) {
	strong, weak, name := "echo hello >&2; "+toadant("-work 3000"), toadant("-work 1 -time 1s"), filepath.Join(t.TempDir(), "log")
	play := func(args ...string) result { return runSelf(t, append(args, "-limit", "1h")...) }

	r := play("-p1", strong, "-p2", weak, "-d", "seed=-9223372036854775808", "-l", name)
	r.want(t, 0, 2, 0)
	scores, _ := integers(strings.ReplaceAll(r.stdout, "\n", " "))
	log, _ := os.ReadFile(name)
	if want := fmt.Sprintf(`{"scores":{"0":%d,"1":%d},"errors":{"0":["hello"],"1":[]}}`, scores[0], scores[1]); string(log) != want || scores[0] <= scores[1] {
		t.Errorf("the log is %s, want %s and a win for the first", log, want)
	}
	if same := play("-p1", strong, "-p2", weak, "-seed", "-9223372036854775808"); same != r {
		t.Errorf("-seed gives %+v, and -d %+v", same, r)
	}
	if other := play("-p1", strong, "-p2", weak, "-seed", "5"); other == r {
		t.Errorf("another seed gives %+v too", other)
	}
	play("-p1", weak, "-p2", "echo 99 99").wantMatch(t, 0, `^0\n-1\n$`)
	play("-p1", "true", "-p2", "true").wantMatch(t, 0, `^-1\n0\n$`)
	play("-p1", weak).want(t, 2, 0, 1)
}

func TestRefereeExplainsAGame(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	slow := "read l; read l; read l; read l; echo 0 0; read l; sleep 0.4; echo 0 1; read l; echo 0 0" // past the default limit
	loud := "yes | head -c 20000000 >&2; echo the end >&2; echo 1 1; echo 1 1; cat"
	args := []string{"-p1", slow, "-p2", loud, "-header", "9/2/20", "-league", "3", "-s", "-save", dir, "-l", filepath.Join(dir, "log"), "-limit", "1h"}
	const cause = `header 9/2/20, round 1, pick 4: "1 1": the tile is taken`
	r := runSelf(t, args...)
	r.wantMatch(t, 0, `^0\n-1\n$`)
	r.wantOnStderr(t, lines("9 2 20", "0 0", "1 1", "0 1", "# B forfeits: "+cause))
	reviewOf(r.stderr).wantMatch(t, 0, "\nforfeit: B")

	var log refereeLog
	text, _ := os.ReadFile(filepath.Join(dir, "log"))
	err := json.Unmarshal(text, &log)
	if said := lines(log.Errors[sideB]...); err != nil || len(said) > keptStderr+200 || len(log.Errors[sideA]) > 0 ||
		!strings.HasPrefix(said, "referee: cut to the last") || !strings.HasSuffix(said, lines("y", "the end", "referee: forfeits: "+cause)) {
		t.Errorf("B's errors are %d bytes: %s, error %v", len(said), quote(said), err)
	}

	runSelf(t, "-p1", "true", "-p2", "true", "-save", dir).want(t, 0, 2, 0)
	saved, _ := os.ReadFile(filepath.Join(dir, "game-0001.txt"))
	if _, err := os.Stat(filepath.Join(dir, "game-0002.txt")); err != nil || string(saved) != r.stderr {
		t.Errorf("the first of two saved games is %q, error %v", saved, err)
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
		gateGames: 8,
		gateWork:  100,
	}
	return trainer{recipe: toy, seed: 1, jobs: 2, dir: t.TempDir(), log: log}
}

// remade is the shipped model after tr's stages.
func remade(t *testing.T, tr trainer) candidate {
	t.Helper()
	shipped, _ := shippedCandidate()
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
	shipped, _ := shippedCandidate()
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
		command := fmt.Sprintf("//\tgo test -c -o arena && ./arena -%s 2 -seed 1 -force\n", flag)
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
	gifts := make([]float32, lateLeft+3)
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
			for i := range r.Targets[:len(r.Targets)-lateLeft] {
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

func TestSparringPullsTowardsTheWinner(t *testing.T) {
	t.Parallel()
	s := learnedSettings()
	s.lateBonus.threats = -0.7 // a bonus that shuns threats
	pulls := sparring{work: 200}.pulls(decodeWeights(learnedWeights), s, 300, 2, newDice(1, 0))
	if to := s.turned(pulls, sparringRate); to.lateBonus.threats < s.lateBonus.threats+0.02 {
		t.Errorf("the bonus goes from %v to %v", s.lateBonus.threats, to.lateBonus.threats)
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
	otherSeed, otherRecipe, otherCounts := tr, tr, tr
	otherSeed.seed++
	otherRecipe.net.work++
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
	for _, code := range []string{"func(w*walker)race(", "func targets("} {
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
	tr.dir = shippedCopy(t, "")
	if err := tr.run(tr.dir); err == nil || strings.Contains(log.String(), "losses") {
		t.Errorf("the log is %q, and the error %v", &log, err)
	}
}

// shippedCopy writes ant.go into a new folder, with some text before it.
func shippedCopy(t *testing.T, before string) (file string) {
	file = filepath.Join(t.TempDir(), "ant.go")
	writeFile(t, file, before+source("ant.go"))
	return file
}

func TestAWeakerModelIsShippedOnlyByForce(t *testing.T) {
	t.Parallel()
	const edit = "// typed later\n"
	var log strings.Builder
	file, tr := shippedCopy(t, edit), toyTrainer(t, &log)
	tr.netRounds = 16
	err := tr.run(file)
	if err == nil || !strings.Contains(log.String(), "margin is -") || readFile(t, file) != edit+source("ant.go") {
		t.Fatalf("a novice gets the error %v, after\n%s", err, &log)
	}
	tr.force = true
	code, _, _ := strings.Cut(source("ant.go"), generatedHeading)
	want := edit + code + generatedHeading + remade(t, tr).generated()
	if err := tr.run(file); err != nil || readFile(t, file) != want {
		t.Errorf("the model is not written, or more is; error %v", err)
	}
	if err := tr.run(file); !strings.Contains(fmt.Sprint(err), "build it again") {
		t.Errorf("a program with an older model gets the error %v", err)
	}
}

func TestTheGeneratedPartIsAsTheTrainerWritesIt(t *testing.T) {
	for w := -maxWeight; w <= maxWeight; w++ {
		if got := nearestWeight(w.value()); got != w {
			t.Errorf("weight %d comes back as %d", w, got)
		}
	}
	c, fits := shippedCandidate()
	if !fits || !strings.HasSuffix(source("ant.go"), generatedHeading+c.generated()) {
		t.Error("the part does not fit the code, or is written again in another way")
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
	keys   string // a pattern
	define func(*flag.FlagSet) (run func() error)
}

func tools() []tool {
	return []tool{
		{"A match: ./arena -arena RIVAL", "arena", defineArena},
		{"One game, for a match tool: ./arena -p1 COMMAND -p2 COMMAND prints the tiles of each, or -1 for a forfeit", "p1|p2", defineReferee},
		{"A new model, written into ./ant.go: ./arena -train ROUNDS -tune GAMES -spar GAMES", "train|tune|spar", defineTrainer},
	}
}

// A misuse is a fault of the command line.
type misuse struct{ error }

func misused(cause string) error { return misuse{errors.New(cause + " (see -h)")} }

// TestMain lets the test program stand in for toadant, and be each of the tools.
func TestMain(m *testing.M) {
	switch args := os.Args[1:]; {
	case len(args) == 0 || strings.HasPrefix(args[0], "-test."):
		m.Run()
	case args[0] == "toadant":
		os.Exit(run(args[1:], os.Stdin, os.Stdout, os.Stderr))
	default:
		if err := runTool(args); err != nil {
			fmt.Fprintf(os.Stderr, "%s: %v\n", filepath.Base(os.Args[0]), err)
			os.Exit(map[bool]int{true: 2, false: 1}[errors.As(err, new(misuse))])
		}
	}
}

func runTool(args []string) error {
	has := func(keys string) bool {
		return regexp.MustCompile(`(?m)^--?(` + keys + `)(=|$)`).MatchString(lines(args...))
	}
	for _, t := range tools() {
		flags := flag.NewFlagSet("", flag.ContinueOnError)
		run := t.define(flags)
		if has("h|help") {
			fmt.Fprintf(os.Stderr, "\n%s\n", t.usage)
			flags.PrintDefaults()
		} else if flags.SetOutput(io.Discard); has(t.keys) {
			if err := flags.Parse(args); err != nil {
				return misused(printable(err))
			} else if flags.NArg() > 0 {
				return misused(fmt.Sprintf("unexpected argument %s: a command with spaces needs quotes", quote(flags.Arg(0))))
			}
			return run()
		}
	}
	if has("h|help") {
		return nil
	}
	return misused("nothing to do: want -arena, -p1 and -p2, or -train")
}

func isSet(flags *flag.FlagSet, name string) (set bool) {
	flags.Visit(func(f *flag.Flag) { set = set || f.Name == name })
	return set
}

// terms are what the arena and the referee play a game by.
type terms struct {
	kind    gridKind
	headers []header
	limit   time.Duration // or 0 for the usual
	shelf   shelf
}

func defineTerms(flags *flag.FlagSet) *terms {
	t := new(terms)
	flags.StringVar((*string)(&t.kind), "grid", string(sharedGrid), "the game's `kind` of grid, own or shared; neither side is told")
	flags.DurationVar(&t.limit, "limit", 0, "a later answer forfeits (300ms, or 30s at fixed work); the first gets 1s or more")
	flags.StringVar(&t.shelf.dir, "save", "", "add each game's record to this `folder`, for toadant -review")
	flags.Func("header", "play these `D/P/S,...` in turn, in place of the top league's headers", func(list string) error {
		for _, item := range strings.Split(list, ",") {
			h, err := parseHeader(item)
			if t.headers = append(t.headers, h); err != nil {
				return err
			}
		}
		return nil
	})
	return t
}

func (t *terms) check() error {
	switch {
	case t.kind != ownGrid && t.kind != sharedGrid:
		return misused(fmt.Sprintf("-grid %s: want own or shared", quote(string(t.kind))))
	case t.limit < 0:
		return misused(fmt.Sprintf("-limit %v: want more than 0", t.limit))
	case t.shelf.dir != "":
		return os.MkdirAll(t.shelf.dir, 0o755)
	}
	return nil
}

// header is a game's: the next of -header, or without that one of the top league's.
func (t *terms) header(game uint64, dice *rand.Rand) header {
	if t.headers == nil {
		return topHeader(dice)
	}
	return t.headers[game%uint64(len(t.headers))]
}

// limitOf is the time that a command has for an answer.
func (t *terms) limitOf(command string) time.Duration {
	if t.limit > 0 {
		return t.limit
	} else if regexp.MustCompile(`-work[ =]+[1-9]`).MatchString(command) {
		return workLimit
	}
	return siteLimit
}

// ---- Tool: seeded jobs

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
// It plays games of two rounds, with the sides taking turns to
// open. Our side is a process behind sh -c just as a rival's command is: inside
// the arena it would have a warm heap, which decides games at a short clock.

const (
	pauseTick  = 20 * time.Millisecond // between looks at the clock; twice as long a gap was a pause of the arena
	siteLimit  = 300 * time.Millisecond
	firstLimit = time.Second      // for a bot's first answer, as on CodinGame
	workLimit  = 30 * time.Second // the default -limit at fixed work, so that a busy machine changes no result
	lateWait   = time.Second      // past the limit, to learn how late an answer is
	sprtErrors = 0.05             // the chance of either wrong verdict
	sprtGames  = 20               // before which the margins' variance is not trusted
	undecided  = "undecided"
)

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
	flags.StringVar(&a.rival, "arena", "", "the `rival`: a command, or greedy, random, loner or planner; loner+3 searches for its last 3 picks")
	flags.StringVar(&a.us, "us", "", "this `command` plays our side, in place of this code")
	flags.DurationVar(&a.time, "time", 20*time.Millisecond, "this code's time for a pick")
	flags.IntVar(&a.work, "work", 0, "`walks` for a pick, in place of the time")
	flags.IntVar(&a.games, "games", 100, "so `many` games of two rounds")
	flags.IntVar(&a.jobs, "jobs", 2, "so `many` at once")
	flags.Float64Var(&a.sprt, "sprt", 0, "stop on telling a margin of so many `tiles` from 0, with 5% errors")
	flags.Int64Var(&a.seed, "seed", 1, "another `number` gives other games")
	return func() error {
		switch {
		case a.rival == "" || a.games < 1 || a.time <= 0:
			return misused("want a rival, and more than 0 of -games and -time")
		case a.work < 0 || !(a.sprt >= 0):
			return misused("want 0 or more of -work and -sprt")
		case isSet(flags, "time") && (a.us != "" || a.work > 0), a.work > 0 && a.us != "":
			fmt.Fprintln(os.Stderr, "arena: warning: -time has no effect with -work, and neither has with -us")
		}
		if a.work > 0 && a.limit == 0 {
			a.limit = workLimit
		}
		if err := a.check(); err != nil {
			return err
		}
		return a.run()
	}
}

// run plays the match, or up to an interrupt. Our own forfeit fails it, and so does a match in which no game reaches its end.
func (a *arena) run() error {
	m := match{names: [2]string{a.ourName(), a.rival}, games: a.games, out: os.Stdout, seen: map[string]bool{}}
	games, interrupt := make(chan game), make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt, syscall.SIGTERM)
	go inOrder(a.games, a.jobs, func(i int) game { return a.game(i, newDice(a.seed, i)) }, func(_ int, g game) bool { games <- g; return true })
	var err error // the process ends after this function, and the janitors then end any game under way
	for i := 0; i < a.games && err == nil && m.verdict(a.sprt) == undecided; i++ {
		select {
		case g := <-games:
			m.add(g, ourSide(i))
			err = a.shelf.add(fmt.Sprintf("# game %d of its match\n%v", i+1, g))
		case <-interrupt:
			err = fmt.Errorf("interrupted after %d of %d games", i, a.games)
		}
	}
	if fmt.Println(m.notes(a.sprt) + m.summary()); err == nil && (m.margins == nil || m.forfeits[0] > 0) {
		return fmt.Errorf("the match fails with %d games played to the end, and %d forfeits by us: %s", len(m.margins), m.forfeits[0], m.lastForfeit)
	}
	return err
}

func (a *arena) ourName() string {
	if a.us == "" {
		return "toadant"
	}
	return a.us
}

func ourSide(game int) side { return side(game % 2) }

// A shelf is a folder of numbered records, or none if dir is empty.
type shelf struct {
	dir  string
	last int // number that is known to be taken
}

// add takes the first number that is free, as other matches and referees may use the folder.
// A record appears whole, or else goes into the error.
func (s *shelf) add(text string) error {
	if s.dir == "" {
		return nil
	}
	err := writeBeside(filepath.Join(s.dir, "game"), []byte(text), func(temporary string) (err error) {
		for err = fs.ErrExist; errors.Is(err, fs.ErrExist); {
			s.last++
			err = os.Link(temporary, filepath.Join(s.dir, fmt.Sprintf("game-%04d.txt", s.last)))
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("%w; this game is not saved:\n%s", err, text)
	}
	return nil
}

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

func (a *arena) game(i int, dice *rand.Rand) game {
	var names, commands [2]string
	us := ourSide(i)
	names[us], commands[us] = a.ourName(), toadant(fmt.Sprintf("-time %v -work %d -seed %d", a.time, a.work, dice.Int31()))
	if names[1-us], commands[1-us] = a.rival, a.rival; a.us != "" {
		commands[us] = a.us
	}
	return a.play(record{header: a.header(uint64(i), dice), kind: a.kind, names: names}, commands, func(who side, line string) {
		fmt.Fprintf(os.Stderr, "game %d, %s: %s\n", i+1, [...]string{"us", "rival"}[who^us], line)
	})
}

// play fills in an empty record. As the site does, it starts both commands before the first turn.
// A game that a pause of the arena has spoilt is played again.
func (t *terms) play(r record, commands [2]string, stderr func(who side, line string)) game {
	var bots [2]*bot
	var players [2]contestant
	for who, command := range commands {
		who := side(who)
		var found bool
		bots[who] = new(bot)
		players[who], found = builtIn(command, r.header, int64(r.header.steps), rivalWork)
		if !found {
			bots[who] = startBot(command, r.header, t.limitOf(command), func(line string) { stderr(who, line) })
			players[who] = bots[who].pick
		}
	}
	g := r.play(players[sideA], players[sideB])
	for who, b := range bots {
		b.stop()
		g.took[who] -= b.paused
	}
	if errors.Is(g.foul, errPaused) {
		return t.play(r, commands, stderr)
	}
	return g
}

// A match keeps the results, with our side first in each array. A forfeit or a
// copy of an earlier game says nothing of strength, so it is only counted.
type match struct {
	names [2]string
	games int
	out   io.Writer

	seen        map[string]bool // the games played to the end, with our side
	copies      int
	margins     []float64 // ours, in those that are no copies
	points      float64
	took        [2]time.Duration // in those
	picks       int              // of each side in those
	forfeits    [2]int
	lastForfeit string
}

func (m *match) add(g game, us side) {
	fmt.Fprintf(m.out, "game %d of %d: ", len(m.margins)+m.copies+m.forfeits[0]+m.forfeits[1]+1, m.games)
	switch key := fmt.Sprint(us, g); {
	case g.foul != nil:
		m.forfeits[g.fouler^us]++
		m.lastForfeit = fmt.Sprint(quote(m.names[g.fouler^us]), " forfeits: ", g.foul)
		fmt.Fprintln(m.out, m.lastForfeit)
	case m.seen[key]:
		m.copies++
		fmt.Fprintf(m.out, "%+d, a copy of an earlier game\n", g.margin(us))
	default:
		m.seen[key], m.margins = true, append(m.margins, float64(g.margin(us)))
		m.points += float64(1+clamp(-1, g.margin(us), 1)) / 2
		m.took, m.picks = [2]time.Duration{m.took[0] + g.took[us], m.took[1] + g.took[1-us]}, m.picks+len(g.record.picks)/2
		fmt.Fprintf(m.out, "%+d, %.1f points so far\n", g.margin(us), m.points)
	}
}

// notes are the lines that say what the summary rests on.
func (m *match) notes(gain float64) (text string) {
	if m.picks > 0 {
		mean := func(who int) float64 { return m.took[who].Seconds() * 1000 / float64(m.picks) }
		text += fmt.Sprintf("mean time for a pick: %.1f ms by us, %s, and %.1f ms by the rival\n", mean(0), quote(m.names[0]), mean(1))
	}
	if m.copies > 0 {
		text += fmt.Sprintf("%d of the %d finished games are distinct, and only those count\n", len(m.margins), len(m.margins)+m.copies)
	}
	if gain > 0 && len(m.margins) < sprtGames {
		return text + fmt.Sprintf("sequential test: it needs %d games to say anything, and has %d\n", sprtGames, len(m.margins))
	} else if gain > 0 {
		return text + fmt.Sprintf("sequential test, wrong %.0f%% of the time either way: %s\n", 100*sprtErrors, m.verdict(gain))
	}
	return text
}

// verdict is that of a sequential probability ratio test of a margin of gain
// against one of 0. With a gain of 0 it stays undecided.
func (m *match) verdict(gain float64) string {
	n := float64(len(m.margins))
	if gain <= 0 || n < sprtGames {
		return undecided
	}
	mean, interval := meanOf(m.margins)
	variance := math.Max(1, n*math.Pow(interval/1.96, 2))
	switch ratio, bound := n*gain*(mean-gain/2)/variance, math.Log(1/sprtErrors-1); {
	case ratio >= bound:
		return fmt.Sprintf("a gain: the margin is nearer %+g than 0", gain)
	case ratio <= -bound:
		return fmt.Sprintf("no gain: the margin is nearer 0 than %+g", gain)
	}
	return undecided
}

func (m *match) summary() string {
	result := "no game was played to the end"
	if n := len(m.margins); n > 0 {
		share, low, high := shareOf(m.points, float64(n))
		margin, interval := meanOf(m.margins)
		result = fmt.Sprintf("%.1f%% of the points (%.1f to %.1f) in %d games, margin %+.1f", 100*share, 100*low, 100*high, n, margin)
		if n > 1 {
			result += fmt.Sprintf(" ±%.1f", interval)
		}
	}
	return fmt.Sprintf("against %s: %s; forfeits: %d by us, %d by the rival", quote(m.names[1]), result, m.forfeits[0], m.forfeits[1])
}

// meanOf returns the mean and the half-width of its 95% interval.
func meanOf(values []float64) (mean, interval float64) {
	n, squares := float64(len(values)), 0.0
	for _, v := range values {
		mean += v / n
	}
	for _, v := range values {
		squares += (v - mean) * (v - mean)
	}
	return mean, 1.96 * math.Sqrt(squares/(n-1)/n)
}

// shareOf is the share of the points with Wilson's 95% interval, which holds near 0 and 1 too.
func shareOf(points, games float64) (share, low, high float64) {
	const z = 1.96
	share = points / games
	centre, radius := share+z*z/(2*games), z*math.Sqrt(share*(1-share)/games+z*z/(4*games*games))
	return share, math.Max(0, centre-radius) / (1 + z*z/games), (centre + radius) / (1 + z*z/games)
}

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

func (g game) margin(s side) int { return g.scores[s] - g.scores[1-s] }

// playShared is on a shared grid.
func playShared(h header, a, b contestant) game {
	return record{header: h, kind: sharedGrid}.play(a, b)
}

// play fills in an empty record.
func (r record) play(a, b contestant) (g game) {
	players := [2]contestant{sideA: a, sideB: b}
	for !r.finished() {
		due, now := r.turn(len(r.picks)), r.before(len(r.picks))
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

// A bot is a contestant behind a command, which runs until stop.
type bot struct {
	header header
	limit  time.Duration
	now    clock

	process *process
	broken  error         // why there is no process
	picks   int           // so far
	opened  bool          // the game
	paused  time.Duration // for which the arena has stood still, waiting for it
}

var errPaused = errors.New("the arena was paused")

func startBot(command string, h header, limit time.Duration, stderr func(line string)) *bot {
	b := &bot{header: h, limit: limit, now: time.Now}
	b.process, b.broken = startProcess(command, stderr)
	return b
}

// ask returns the answer to a turn. One that is late only by as long as the arena stood still is errPaused.
func (b *bot) ask(row, col int) (string, error) {
	limit := b.limit
	if b.picks == 0 {
		limit = max(limit, firstLimit)
	}
	asked, out, scanned, ticks := b.now(), b.process.out, make(chan bool, 1), time.NewTicker(pauseTick)
	defer ticks.Stop()
	fmt.Fprintln(b.process.in, row, col) // if this fails, so does the answer
	go func() { scanned <- out.Scan() }()
	var took, paused time.Duration
	answered, waiting := false, true
	for waiting && took-paused < limit+lateWait {
		select {
		case answered = <-scanned:
			waiting = false
		case <-ticks.C:
		}
		gap := b.now().Sub(asked) - took
		if took += gap; gap > 2*pauseTick {
			paused, b.paused = paused+gap, b.paused+gap
		}
	}
	switch {
	case waiting:
		return "", fmt.Errorf("late: no answer in %v, and the limit is %v", took.Round(time.Millisecond), limit)
	case errors.Is(out.Err(), bufio.ErrTooLong):
		return "", errors.New("its answer is an over-long line, of more than 64 KB")
	case !answered:
		return "", errors.New("it has quit")
	case took-paused > limit:
		return "", fmt.Errorf("late: %s came after %v, and the limit is %v", quote(out.Text()), took.Round(time.Millisecond), limit)
	case took > limit:
		return "", errPaused
	}
	return out.Text(), nil
}

func (b *bot) pick(r round, _ gridKind) (tile, error) {
	last := r.position(sharedGrid).last
	if h := b.header; b.broken != nil {
		return noTile, b.broken
	} else if b.picks == 0 {
		b.opened = last == noTile
		fmt.Fprintf(b.process.in, "%d\n%d\n%d\n", h.dim, h.picks, h.steps)
	}
	row, col := weOpen, weOpen
	if last != noTile {
		row, col = b.header.rowCol(last)
	}
	answer, err := b.ask(row, col)
	if err != nil {
		return noTile, err
	}
	pick, _ := integers(answer)
	if len(pick) != 2 || strings.ContainsAny(answer, ",;/()") || !b.header.has(pick[0], pick[1]) {
		return noTile, fmt.Errorf("%s is no tile", quote(answer))
	}
	if b.picks++; b.opened && b.picks == b.header.picks {
		_, err = b.ask(roundOver, roundOver)
	}
	return b.header.tile(pick[0], pick[1]), err
}

// A process is a running command, and the janitor that will clear up after it.
type process struct {
	in           io.Writer
	out          *bufio.Scanner
	cmd, janitor *exec.Cmd
	leash        io.WriteCloser // the janitor's stdin
	heard        chan struct{}  // closed at the end of the command's stderr
}

// The janitor waits for the end of its input, which comes however the arena ends.
// Then it kills the command's process group and, where there is a /proc, whatever
// has left that group but carries the janitor's mark in its environment.
const janitor = `
read -r group || exit; read -r _
kill -s KILL -- "-$group"
for file in $(grep -lsF "TOADANT_JANITOR=$$." /proc/[0-9]*/environ); do
	file=${file#/proc/}; kill -s KILL "${file%/*}"
done`

func startProcess(command string, stderr func(line string)) (*process, error) {
	p := &process{cmd: inOwnSession(command), janitor: inOwnSession(janitor), heard: make(chan struct{})}
	leash, err := p.janitor.StdinPipe()
	in, inErr := p.cmd.StdinPipe()
	out, outErr := p.cmd.StdoutPipe()
	remarks, remarksErr := p.cmd.StderrPipe()
	if err != nil || inErr != nil || outErr != nil || remarksErr != nil {
		return nil, errors.New("no pipe can be opened: try fewer -jobs")
	}
	if err := p.janitor.Start(); err != nil {
		return nil, err
	}
	p.leash, p.in, p.out = leash, in, scanLines(out)
	p.cmd.Env = append(os.Environ(), fmt.Sprintf("TOADANT_JANITOR=%d.", p.janitor.Process.Pid))
	if err := p.cmd.Start(); err != nil {
		leash.Close() // with no group to kill, the janitor leaves
		return nil, err
	}
	fmt.Fprintln(p.leash, p.cmd.Process.Pid)
	go func() {
		defer close(p.heard)
		lines := bufio.NewReaderSize(remarks, maxLine) // a longer line comes in pieces
		for line, _, err := lines.ReadLine(); err == nil; line, _, err = lines.ReadLine() {
			stderr(string(line))
		}
	}()
	return p, nil
}

// inOwnSession is sh -c in a new process group, which the terminal's signals do not reach.
func inOwnSession(command string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", command)
	cmd.SysProcAttr = &syscall.SysProcAttr{}
	// By name, because this file must compile for Windows, which lacks the field.
	if setsid := reflect.ValueOf(cmd.SysProcAttr).Elem().FieldByName("Setsid"); setsid.IsValid() {
		setsid.SetBool(true)
	}
	return cmd
}

func (b *bot) stop() {
	if p := b.process; p != nil {
		p.leash.Close()
		p.janitor.Wait()
		p.cmd.Process.Kill() // where there are no groups
		select {
		case <-p.heard:
		case <-time.After(lateWait): // a process that escaped the janitor holds the pipe open
		}
		p.cmd.Wait() // which closes it
		<-p.heard
	}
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
		if margin := w.marginWith(p, t) * p.mover().sign(); margin > most {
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
	setSeed := func(text string) (err error) {
		r.seed, err = strconv.ParseInt(strings.TrimPrefix(strings.TrimSpace(text), "seed="), 10, 64)
		return err
	}
	flags.StringVar(&r.commands[sideA], "p1", "", "the `command` that opens")
	flags.StringVar(&r.commands[sideB], "p2", "", "the other `command`")
	flags.Func("seed", "this `number` fixes the header, which is otherwise random", setSeed)
	flags.Func("d", "the same, written `seed=N`", setSeed)
	flags.StringVar(&r.logFile, "l", "", "this `file` gets the scores, a forfeit's cause and the last 256 KB of each stderr, as JSON")
	flags.BoolVar(&r.show, "s", false, "write the record to stderr")
	flags.Int("league", 0, "is ignored")
	return func() error {
		if r.commands[sideA] == "" || r.commands[sideB] == "" {
			return misused("want both -p1 COMMAND and -p2 COMMAND")
		} else if err := r.check(); err != nil {
			return err
		} else if r.logFile != "" { // before the game
			file, err := os.OpenFile(r.logFile, os.O_WRONLY|os.O_CREATE, 0o644)
			if err != nil {
				return misused("-l: " + printable(err))
			}
			file.Close()
		}
		return r.run()
	}
}

func (r *referee) run() error {
	h := r.header(uint64(r.seed), rand.New(rand.NewSource(r.seed)))
	var tails [2]tail
	g := r.play(record{header: h, kind: r.kind, names: r.commands}, r.commands, func(who side, line string) { tails[who].add(line) })
	log := refereeLog{
		Scores: map[side]int{sideA: g.scores[sideA], sideB: g.scores[sideB]},
		Errors: map[side][]string{sideA: tails[sideA].lines(), sideB: tails[sideB].lines()},
	}
	if g.foul != nil {
		log.Scores[g.fouler] = -1
		log.Errors[g.fouler] = append(log.Errors[g.fouler], fmt.Sprint("referee: forfeits: ", g.foul))
	}
	fmt.Printf("%d\n%d\n", log.Scores[sideA], log.Scores[sideB])
	if r.show {
		fmt.Fprint(os.Stderr, g)
	}
	if err := r.shelf.add(g.String()); err != nil || r.logFile == "" {
		return err
	}
	text, _ := json.Marshal(log) // numbers and strings cannot fail
	return os.WriteFile(r.logFile, text, 0o644)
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
	t.text, t.written = append(append(t.text, line...), '\n'), t.written+len(line)+1
	t.text = t.text[max(0, len(t.text)-keptStderr):]
}

func (t *tail) lines() []string {
	lines := strings.FieldsFunc(string(t.text), func(r rune) bool { return r == '\n' })
	if t.written > len(t.text) {
		return append([]string{fmt.Sprintf("referee: cut to the last %d of %d bytes", len(t.text), t.written)}, lines...)
	}
	return lines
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
	if _, err := codeBeforeModel(file); err != nil {
		return err
	}
	if err := checkWritable(file); err != nil {
		return err
	}
	old, fits := shippedCandidate()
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
	command := "go test -c -o arena && ./arena"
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
	lateLeft   = 8 // picks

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
	after := func(t tile) float32 { return g.pricer.after(p, t, &budget{limit: g.schedule.work / 2}).margin }
	return after(pick) - after(best)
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
		if len(all)-i <= lateLeft {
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
	return route.hops[f.hop()].runner.stepsLeft() * l.walker.header.partsPerStep() >> 16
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
			lead := 4 - clamp(-7, route.hops[f.hop()].runner.gain()>>2, 4)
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

// firstSettings are where sparring begins. Those that differ from the plain ones are round
// figures from earlier models, which would take it many thousands of games to reach.
func firstSettings() settings {
	s := plainSettings().withThreatBonus(usualThreatBonus)
	s.exploration = 6
	s.caution = 8
	s.nearLift = 1
	return s
}

// A dial is one setting, with a step that is large enough for a game to feel.
type dial struct {
	value *float32
	step  float32
}

func (s *settings) dials() []dial {
	all := []dial{
		{&s.exploration, 1.2}, {&s.caution, 3},
		{&s.centreFactor, 0.2}, {&s.leadFactor, 0.15}, {&s.stepFactor, 0.15},
		{&s.sharpness, 0.15}, {&s.historyFactor, 0.3}, {&s.scoreFactor, 0.4}, {&s.walkFactor, 0.25},
		{&s.nearLift, 0.6}, {&s.forkLift, 0.6}, {&s.firstForkLift, 0.7}, {&s.threatLift, 0.7},
	}
	for _, b := range []*bonus{&s.lateBonus, &s.middleBonus, &s.openingBonus} {
		all = append(all, dial{&b.tempo, 0.3}, dial{&b.net, 0.18}, dial{&b.threats, 0.06})
	}
	return all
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

//go:embed ant_test.go
var toolSource string

// checkpoints are those of one stage.
type checkpoints struct {
	dir string
	log io.Writer
}

// trainingCode is the player's and the trainer's, without their comments or the shipped model.
func trainingCode() string {
	player, _, _ := strings.Cut(source("ant.go"), heading+"Tool:")
	_, trainer, _ := strings.Cut(toolSource, heading+"Tool: the trainer\n")
	return compact(player) + compact(trainer)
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
	fmt.Fprintf(saved.log, "%d games; %v left at this pace\n", l.done+l.games, left.Round(time.Second))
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

const generatedHeading = heading + "Generated\n"

// generatedForm takes the commands, the settings and the weights.
const generatedForm = `//
// The trainer made the settings and the weights:
//
%s
func learnedSettings() settings {
	return %s
}

const learnedWeights = %s
`

// shippedCandidate is the model that this program was built with. Its weights are 0 unless they fit the code.
func shippedCandidate() (c candidate, fits bool) {
	_, generated, _ := strings.Cut(source("ant.go"), generatedHeading)
	c.commands = strings.Join(regexp.MustCompile("(?m)^//\t.*\n").FindAllString(generated, -1), "")
	c.settings = learnedSettings()
	fits = len(strings.Join(strings.Fields(learnedWeights), "")) == weightCount
	if fits {
		c.weights = *decodeWeights(learnedWeights)
	}
	return c, fits
}

// codeBeforeModel returns file up to its generated part. That must be the one which this program
// was built with, or else shipping would undo someone's work.
func codeBeforeModel(file string) (string, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	code, generated, _ := strings.Cut(string(data), generatedHeading)
	_, built, _ := strings.Cut(source("ant.go"), generatedHeading)
	if generated != built {
		return "", fmt.Errorf("%s has another model than this program: build it again, and run the same command", file)
	}
	return code, nil
}

// ship writes c into file, in place of its generated part.
func (c candidate) ship(file string) error {
	code, err := codeBeforeModel(file) // as it is now, for it may have been edited
	if err != nil {
		return err
	}
	return replaceFile(file, []byte(code+generatedHeading+c.generated()))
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
	file, err := os.CreateTemp(filepath.Dir(path), ".new-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if _, err := file.Write(data); err != nil {
		return err
	}
	if err := file.Chmod(0o644); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return place(file.Name())
}
