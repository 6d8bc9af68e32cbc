package main

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"math/rand"
	"os"
	"regexp"
	"sort"
	"strings"
	"testing"
)

// ---- Running the program, for both games' tests

type result struct {
	status         int
	stdout, stderr string
}

func runWith(input string, args ...string) result {
	var stdout, stderr strings.Builder
	status := run(args, strings.NewReader(input), &stdout, &stderr)
	return result{status, stdout.String(), stderr.String()}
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

func savedVariants(clean string) map[string]string {
	return map[string]string{
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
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

func plainMirror(board string) string {
	mirrored := make([]byte, len(board))
	for i := range board {
		mirrored[len(board)-1-i] = "][ft_"[strings.IndexByte("[]tf_", board[i])]
	}
	return string(mirrored)
}

// An oracle remembers which boards the mover wins.
type oracle map[string]bool

func (o oracle) wins(board string) bool {
	result, known := o[board]
	if !known {
		for _, move := range plainMoves(board) {
			result = !o.wins(plainMirror(move)) || result
		}
		o[board] = result
	}
	return result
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
	if r := runWith(start); r != (result{0, "[ttt_t___ffff]\n", ""}) {
		t.Errorf("got %+v", r)
	}
	b := newBoard("ttt__tf__fff")
	if got := b.after(b.moves() &^ b.moves().leftmost()).text(contestSquares); got != "[ttt___ft_fff]" {
		t.Errorf("the jump gives %s", got)
	}
}

func TestWonBoardsStayWon(t *testing.T) {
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

// winChance is ours from the start, when we choose the best of the moves that
// options gives and the opponent moves at random with the given probability.
func winChance(o oracle, errs float64, options func(board string) []string) float64 {
	known := map[string]float64{}
	var chance func(board string) float64
	chance = func(board string) float64 {
		if _, ok := known[board]; ok || plainMoves(board) == nil {
			return known[board]
		}
		for _, move := range options(board) {
			var all, winning []float64
			for _, reply := range plainMoves(plainMirror(move)) {
				all = append(all, chance(plainMirror(reply)))
				if !o.wins(plainMirror(reply)) {
					winning = append(winning, all[len(all)-1])
				}
			}
			if all == nil {
				all = []float64{1}
			}
			if winning == nil {
				winning = all
			}
			atRandom, _ := meanOf(all)
			atBest, _ := meanOf(winning)
			known[board] = math.Max(known[board], errs*atRandom+(1-errs)*atBest)
		}
		return known[board]
	}
	return chance(start)
}

func TestTrapsAreTheBest(t *testing.T) {
	boards, o := boardsFrom(start)
	answers := answersTo(t, boards, "-work", "1") // the contest's boards are exempt
	for errs, share := range map[float64]float64{errorRate: 0.99999, 1: 0.99, 0.1: 0.99, 0.03: 0.99} {
		got := winChance(o, errs, func(board string) []string { return []string{answers[board]} })
		if best := winChance(o, errs, plainMoves); got < share*best {
			t.Errorf("against an error rate of %v: wins %v, where %v is possible", errs, got, best)
		}
	}
}

// solvingWork is what any board of 16 squares needs at most, as far as a search for hard ones has found.
const solvingWork = "400000"

var hardBoards = map[string]verdict{
	"[ttt___fff]":           lost,
	"[ttt____fff]":          won,
	"[tttt________ffff]":    won,
	"[ttt_____________fff]": lost,
	"[ttttt______fffff]":    lost,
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
				s.budget, s.fuel = &budget{}, math.MaxInt
				s.solve(newBoard(strings.Trim(board, "[]")))
			}
		})
	}
}

// A verdict may be missing when the work runs out, but it is never wrong.
func TestVerdictsAreNeverGuesses(t *testing.T) {
	dice, s, o := rand.New(rand.NewSource(1)), newSolver(), oracle{}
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
			if move := b.after(ch.move).text(len(squares)); ch.verdict != unsolved && (ch.verdict == won) == o.wins(plainMirror(move)) {
				t.Fatalf("%s to %s is not %v", squares, move, ch.verdict)
			}
		}
	}
	if len(seen) != 3 {
		t.Errorf("verdicts seen: %v", seen)
	}
}

func TestLargestBoard(t *testing.T) {
	board := "[" + strings.Repeat("t_", 16) + strings.Repeat("_f", 16) + "]"
	r := runWith(board, "-v", "-work", "20000")
	if r.status != 0 || !isMove(board, r.answers()[0]) || !strings.HasPrefix(r.stderr, "unsolved ") {
		t.Errorf("got %+v", r)
	}
	allowed := &budget{limit: 20000}
	if newSolver().choose(newBoard(strings.Trim(board, "[]")), allowed); allowed.spent > allowed.limit+2*pollEvery {
		t.Errorf("spent %d of %d", allowed.spent, allowed.limit)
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

// ---- Input and flags

func TestBoardsAsPeopleSaveThem(t *testing.T) {
	input := lines(start, "[ttt__tf__fff]", "[t_f]")
	clean := runWith(input)
	clean.want(t, 0, 3, 0)
	variants := savedVariants(input)
	variants["capitals"] = strings.ToUpper(input)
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
		{lines("[", start), 1, "a board ends with ]"},
		{lines(start, "", "t_f]", start), 2, `line 3: "t_f]": a board starts with [`},
		{lines(start, "[t\x1bf]", start), 2, `line 2: "[t\x1bf]": square 2 is '\x1b'`},
		{lines(start, "["+strings.Repeat("_", 65)+"]", start), 1, "65 squares is over the limit of 64"},
		{lines(start, strings.Repeat("\x00", maxLine+1), start), 1, "over the limit of 64 KB"},
		{strings.Repeat("1", 10*maxLine), 0, "over the limit of 64 KB"},
	} {
		r := runWith(c.input)
		r.want(t, 1, c.answers, 1)
		r.wantOnStderr(t, c.message)
		if quoted := regexp.MustCompile(`".*"(\.\.\.)?`).FindString(r.stderr); quoted == "" || len(quoted) > maxQuote {
			t.Errorf("the quoted text is %s", quoted)
		}
	}
}

func TestFlags(t *testing.T) {
	for _, args := range []string{"-x", "-time 5", "-time 0s", "-work -1", "-seed x", "-grid mine", "board"} {
		runWith(start, strings.Fields(args)...).want(t, 2, 0, 1)
	}
	help := runWith("", "-h")
	if help.status != 0 || help.stdout != "" {
		t.Errorf("-h: got %+v", help)
	}
	for _, text := range []string{start, "-1 -1", "-grid kind"} {
		help.wantOnStderr(t, text)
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
	f.Add(lines(start[1:], "[TT_F]", "[t_f", "[]", "\uFEFF [tf_]\r"), uint8(3))
	f.Add(strings.Repeat("t_f_", 16)+"]", uint8(200))
	isBoard := regexp.MustCompile(`^\[[tfTF_]{0,64}\]$`)
	f.Fuzz(func(t *testing.T, input string, work uint8) {
		input = "[" + input
		r := runWith(input, "-work", fmt.Sprint(1+8*int(work)), fmt.Sprint("-v=", work%2 == 1))
		answers := r.answers()
		for _, line := range strings.Split(input, "\n") {
			line = strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF"))
			if !isBoard.MatchString(line) || len(answers) == 0 && strings.Contains(r.stderr, "over the limit") {
				continue
			}
			board := strings.ToLower(line)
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
