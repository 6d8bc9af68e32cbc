package main

import (
	"fmt"
	"math"
	"math/bits"
	"sort"
	"strings"
)

// ---- Toads and Frogs: the protocol

const (
	contestStart   = "tttt____ffff"
	contestSquares = len(contestStart)
	maxSquares     = 64

	emptySquares = "_.-·□◻☐▢" // as other programs and papers write them
)

// eachBoard answers the current line and every later one.
func eachBoard(c *console, answer func(c *console, s *solver, squares string) error) (failure error) {
	s := newSolver()
	for more := true; more; more = c.next() {
		var err error
		switch squares, cause := parseSquares(c.text); {
		case cause != "" && c.typed:
			err = c.mistake(cause)
		case cause != "":
			c.warn(cause)
			failure = errReported
		case len(squares) > maxSquares:
			err = c.mistake(fmt.Sprintf("%d squares is over the limit of %d", len(squares), maxSquares))
		default:
			err = answer(c, s, squares)
		}
		if err != nil {
			return err
		}
	}
	return c.ending(failure)
}

// looksLikeBoard is true of a bad board too, so that it gets a board's message.
func looksLikeBoard(text string) bool {
	return isMostlySquares(text) || strings.IndexAny(text, "[tfTF_.□") == 0 || strings.HasSuffix(text, "]")
}

func isMostlySquares(text string) bool {
	squares, others := 0, 0
	for _, r := range text {
		if strings.ContainsRune("tfTF"+emptySquares, r) {
			squares++
		} else {
			others++
		}
	}
	return squares > others
}

// parseSquares returns a board's squares as the contest writes them, or why text is no board.
func parseSquares(text string) (squares, cause string) {
	switch opens, closes := strings.HasPrefix(text, "["), strings.HasSuffix(text, "]"); {
	case opens && closes:
		text = text[1 : len(text)-1]
	case opens:
		return "", "a board ends with ] if it starts with ["
	case closes:
		return "", "a board starts with [ if it ends with ]"
	}
	symbols := []rune(text)
	for i, r := range symbols {
		if strings.ContainsRune(emptySquares, r) {
			symbols[i] = '_'
		} else if !strings.ContainsRune("tfTF", r) {
			return "", fmt.Sprintf("square %d is %q: want t, f or _", i+1, r)
		}
	}
	return strings.ToLower(string(symbols)), ""
}

// boardBudget is the usual one only for a board larger than the contest's.
func boardBudget(squares string, usual func() *budget) *budget {
	if len(squares) <= contestSquares {
		return &budget{} // a few milliseconds at most, and the contest is decided here
	}
	return usual()
}

func answerBoard(c *console, s *solver, squares string) error {
	b := newBoard(squares)
	choices, best := s.choose(b, boardBudget(squares, c.answerBudget))
	if c.verbose {
		c.explain(explainChoices(b, len(squares), choices, best))
	}
	if len(choices) == 0 {
		c.warn("no legal move: the toads have lost")
		return c.answer(b.text(len(squares)))
	}
	return c.answer(b.after(best.move).text(len(squares)))
}

func explainChoices(b board, size int, choices []choice, best choice) string {
	text := fmt.Sprintf("%s %s", best.verdict, b.text(size))
	for _, ch := range choices {
		text += fmt.Sprintf("\n  %s %s", b.after(ch.move).text(size), ch.outlook(best))
		if ch.move == best.move {
			text += " (played)"
		}
	}
	return text
}

// outlook is a move's verdict and, if even the best is lost, the chance that it is chosen by.
func (ch choice) outlook(best choice) string {
	switch {
	case best.verdict != lost:
		return ch.verdict.String()
	case ch.exact:
		return fmt.Sprintf("lost, wins %.1f%% against an erring opponent", 100*ch.chance)
	}
	return fmt.Sprintf("lost, wins at least %.1f%% against an erring opponent", 100*ch.chance)
}

// ---- Toads and Frogs: the rules

// A squareSet has bit i for the square that is i from the left.
type squareSet uint64

func (s squareSet) leftmost() squareSet { return s & -s }
func (s squareSet) count() int          { return bits.OnesCount64(uint64(s)) }

// A board is seen by the mover, who has the toads. Past its last square it is
// filled with toads, which can never move, so it need not know its size:
//
//	        [ t t _ f _ f ]
//	toads     1 1 0 0 0 0 1 1 1 ...
//	frogs     0 0 0 1 0 1 0 0 0 ...
type board struct{ toads, frogs squareSet }

func newBoard(squares string) board {
	b := board{toads: math.MaxUint64 << len(squares)}
	for i, r := range squares {
		switch r {
		case 't':
			b.toads |= 1 << i
		case 'f':
			b.frogs |= 1 << i
		}
	}
	return b
}

func (b board) text(size int) string {
	text := []byte{'['}
	for i := 0; i < size; i++ {
		switch square := squareSet(1) << i; {
		case b.toads&square != 0:
			text = append(text, 't')
		case b.frogs&square != 0:
			text = append(text, 'f')
		default:
			text = append(text, '_')
		}
	}
	return string(text) + "]"
}

func (b board) empty() squareSet { return ^(b.toads | b.frogs) }

// moves is the toads that can move. None can both step and jump, so a toad names its move.
func (b board) moves() squareSet {
	steps := b.empty() >> 1
	jumps := b.frogs >> 1 & (b.empty() >> 2)
	return b.toads & (steps | jumps)
}

func (b board) after(move squareSet) board {
	to := move << 1
	if b.frogs&to != 0 {
		to <<= 1
	}
	return board{toads: b.toads ^ move ^ to, frogs: b.frogs}
}

// mirror is the board as the opponent sees it, less the frogs that have reached its left end.
func (b board) mirror() board {
	toads, frogs := bits.Reverse64(uint64(b.frogs)), bits.Reverse64(uint64(b.toads))
	home := bits.TrailingZeros64(^frogs)
	return board{
		toads: squareSet(^(^toads >> home)), // filled with toads at the right end
		frogs: squareSet(frogs >> home),
	}
}

// next is the board that the opponent faces after a move.
func (b board) next(move squareSet) board { return b.after(move).mirror() }

// supply bounds the number of moves that the toads have left in the game. Those
// of toads that have passed every frog are spare: nothing can take them away.
func (b board) supply() (spare, most int) {
	passed := b.toads & (math.MaxUint64 << bits.Len64(uint64(b.frogs)))
	for rest := ^b.toads; rest != 0; rest &= rest - 1 {
		behind := rest.leftmost() - 1
		spare += (passed & behind).count()
		most += (b.toads & behind).count()
	}
	return spare, most
}

// ---- Toads and Frogs: choosing a move

const (
	errorRate = 0.3  // how often the opponent that traps are set for moves at random
	tableBits = 19   // 12 MB; more keeps more of a large board, and costs page faults on a small one
	firstFuel = 4096 // positions that each move gets before the next has its turn
)

// A verdict is the result of best play, for the mover.
type verdict int8

const (
	lost verdict = iota - 1
	unsolved
	won
)

func (v verdict) String() string {
	switch v {
	case lost:
		return "lost"
	case won:
		return "won"
	}
	return "unsolved"
}

// A choice is a move and what is known of it.
type choice struct {
	move    squareSet
	verdict verdict
	chance  float32 // of winning a lost game against the erring opponent
	exact   bool    // or else chance is a lower bound
	freedom int     // our moves less the opponent's, for a move that is unsolved
}

func (a choice) beats(b choice) bool {
	if a.verdict != b.verdict {
		return a.verdict > b.verdict
	}
	return a.chance > b.chance || a.verdict == unsolved && a.freedom > b.freedom
}

// A solver keeps what it has proved from board to board, in a table where a
// new entry evicts the one in its slot.
type solver struct {
	table  *[1 << tableBits]entry
	budget *budget
	fuel   int // positions that solve may still visit
}

type entry struct {
	board     board
	verdict   verdict
	hasChance bool
	chance    float32
}

func newSolver() *solver { return &solver{table: new([1 << tableBits]entry)} }

func (s *solver) slot(b board) *entry {
	hash := (b.toads*0x9e3779b97f4a7c15 ^ b.frogs) * 0xd1342543de82ef95
	return &s.table[hash>>(64-tableBits)]
}

// choose solves every move, and returns the best too: the leftmost of equals,
// or no move and a lost verdict when there is none.
func (s *solver) choose(b board, allowed *budget) (choices []choice, best choice) {
	s.budget = allowed
	for rest := b.moves(); rest != 0; rest &= rest - 1 {
		move := rest.leftmost()
		freedom := b.after(move).moves().count() - b.next(move).moves().count()
		choices = append(choices, choice{move: move, freedom: freedom})
	}
	s.solveEach(b, choices)
	if bestChoice(choices).verdict == lost {
		s.weighTraps(b, choices)
	}
	return choices, bestChoice(choices)
}

func bestChoice(choices []choice) choice {
	best := choice{verdict: lost}
	for i, ch := range choices {
		if i == 0 || ch.beats(best) {
			best = ch
		}
	}
	return best
}

// solveEach gives the moves their verdicts. They take turns, with more fuel each
// time round, so that one hard move cannot hide an easy win.
func (s *solver) solveEach(b board, choices []choice) {
	open := len(choices)
	for fuel := firstFuel; open > 0 && !s.budget.out; fuel *= 2 {
		for i := range choices {
			ch := &choices[i]
			if ch.verdict != unsolved {
				continue
			}
			s.fuel = fuel
			ch.verdict = -s.solve(b.next(ch.move))
			if ch.verdict != unsolved {
				open--
			}
		}
	}
}

// solve is minimax: it returns the mover's verdict, and keeps what it proves in the table.
// It is unsolved only when the fuel or the budget has run out.
func (s *solver) solve(b board) verdict {
	if b.moves() == 0 {
		return lost
	}
	ourSpare, ourMost := b.supply()
	theirSpare, theirMost := b.mirror().supply()
	if ourSpare > theirMost {
		return won
	}
	if ourMost <= theirSpare {
		return lost
	}
	slot := s.slot(b)
	if slot.board == b {
		return slot.verdict
	}
	s.budget.spend(1)
	s.fuel--
	if s.fuel < 0 || s.budget.out {
		return unsolved
	}
	result := lost
	if s.hasKnownWin(b) {
		result = won
	}
	for rest := b.moves(); rest != 0 && result == lost; rest &= rest - 1 {
		result = -s.solve(b.next(rest.leftmost()))
	}
	if result != unsolved {
		*slot = entry{board: b, verdict: result}
	}
	return result
}

// hasKnownWin looks every move up before any is searched. The cache misses overlap, too.
func (s *solver) hasKnownWin(b board) (found bool) {
	for rest := b.moves(); rest != 0; rest &= rest - 1 {
		next := b.next(rest.leftmost())
		if slot := s.slot(next); slot.board == next && slot.verdict == lost {
			found = true
		}
	}
	return found
}

// weighTraps gives the moves of a lost board their chances: first that of an
// error on the very next move, then the exact one if the budget lasts.
func (s *solver) weighTraps(b board, choices []choice) {
	s.fuel = math.MaxInt
	for _, exact := range []bool{false, true} {
		weighed := append([]choice(nil), choices...)
		for i, ch := range weighed {
			weighed[i].chance = s.chanceAgainst(b.next(ch.move), exact)
			weighed[i].exact = exact
		}
		if s.budget.out {
			return
		}
		copy(choices, weighed)
	}
}

// chanceAgainst is our chance to win when the opponent has a won board. With
// probability errorRate it plays any move, and otherwise any winning one.
// The result means nothing once the budget is out.
func (s *solver) chanceAgainst(theirs board, exact bool) float32 {
	var errs, wins, afterWins float32
	for rest := theirs.moves(); rest != 0; rest &= rest - 1 {
		ours := theirs.next(rest.leftmost())
		if s.solve(ours) == won {
			errs++
			continue
		}
		wins++
		if exact {
			afterWins += s.chance(ours)
		}
	}
	ifItErrs := errorRate * (errs + afterWins) / (errs + wins)
	ifItDoesNot := (1 - errorRate) * afterWins / wins
	return ifItErrs + ifItDoesNot
}

// chance is expectimax: the best chance that any move of a lost board has.
// The result means nothing once the budget is out.
func (s *solver) chance(b board) (best float32) {
	slot := s.slot(b)
	if slot.board == b && slot.hasChance {
		return slot.chance
	}
	s.budget.spend(1)
	for rest := b.moves(); rest != 0 && !s.budget.out; rest &= rest - 1 {
		if chance := s.chanceAgainst(b.next(rest.leftmost()), true); chance > best {
			best = chance
		}
	}
	if !s.budget.out {
		*slot = entry{board: b, verdict: lost, hasChance: true, chance: best}
	}
	return best
}

// ---- Tool: the review of a board

// A team is who moves. The solver knows only toads, so the frogs' boards are turned round for it.
type team string

const (
	toads team = "toads"
	frogs team = "frogs"
)

func (t team) other() team {
	if t == toads {
		return frogs
	}
	return toads
}

// view turns squares round if t is the frogs. Doing so twice gives them back.
func (t team) view(squares string) string {
	if t == toads {
		return squares
	}
	turned := ""
	for _, square := range strings.NewReplacer("t", "f", "f", "t").Replace(squares) {
		turned = string(square) + turned
	}
	return turned
}

func (t team) after(squares string, move squareSet) string {
	moved := newBoard(t.view(squares)).after(move).text(len(squares))
	return t.view(strings.Trim(moved, "[]"))
}

// reviewBoard gives for each team to move the verdict, every move's, and a line of best play.
func reviewBoard(c *console, s *solver, squares string) error {
	text := "[" + squares + "]"
	for _, mover := range []team{toads, frogs} {
		choices, best := s.choose(newBoard(mover.view(squares)), boardBudget(squares, c.searchBudget))
		text += fmt.Sprintf("\n%v to move: %v", mover, best.verdict)
		for _, ch := range choices {
			text += fmt.Sprintf("\n  [%s] %v", mover.after(squares, ch.move), ch.outlook(best))
		}
		text += "\n  line: " + s.bestPlay(squares, mover, c.searchBudget)
	}
	return c.answer(text)
}

// bestPlay lists the boards to the game's end, with each move the one that toadant would play.
func (s *solver) bestPlay(squares string, mover team, usual func() *budget) (line string) {
	for ; ; mover = mover.other() {
		_, best := s.choose(newBoard(mover.view(squares)), boardBudget(squares, usual))
		if best.verdict == unsolved {
			return line + "not solved in time; a larger -time or -work may do it"
		}
		if best.move == 0 {
			return line + fmt.Sprintf("and the %v cannot move", mover)
		}
		squares = mover.after(squares, best.move)
		line += "[" + squares + "] "
	}
}

// ---- Tool: the contest's policy as Logic Mill rules
//
// The machine crosses the tape three times. Going right, it tags each square
// with its index. Going left, it erases the tags and reads the board through an
// automaton; the tags tell the squares apart, so every square reuses the same
// states. At the left end it knows which toad moves, and goes there to move it.

const (
	maxMillStates = 1024
	maxMillBytes  = 170_000

	squareSymbols = "_tf"
	tagSymbols    = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ" // three for each square
	nameLetters   = tagSymbols + "abcdefghijklmnopqrstuvwxyz"
)

// A policy maps the squares of boards, or the left parts of them that are still
// unread, to the index of the toad that moves, or noToad.
type policy map[string]int

// noToad leaves a board with no move as it is. Whether the site runs an entry on
// one is unknown, and an error there might void the entry.
const noToad = -1

// contestPolicy is the solver's move on every board that can arise in the contest.
func contestPolicy() policy {
	s, p := newSolver(), policy{}
	var visit func(squares string)
	visit = func(squares string) {
		if _, seen := p[squares]; seen {
			return
		}
		choices, best := s.choose(newBoard(squares), &budget{})
		p[squares] = bits.Len64(uint64(best.move)) - 1 // noToad, if there is no move
		for _, ch := range choices {
			visit(frogs.view(toads.after(squares, ch.move)))
		}
	}
	visit(contestStart)
	return p
}

// given is what remains of p once its last unread square has turned out to be symbol.
func (p policy) given(symbol byte) policy {
	rest := policy{}
	for squares, toad := range p {
		if last := len(squares) - 1; squares[last] == symbol {
			rest[squares[:last]] = toad
		}
	}
	return rest
}

// overlap counts the boards that p and q share, or is 0 if they disagree about one.
func (p policy) overlap(q policy) (shared int) {
	for squares, toad := range q {
		other, found := p[squares]
		if !found {
			continue
		}
		if other != toad {
			return 0
		}
		shared++
	}
	return shared
}

// mergeInto adds p to the state that shares most with it, or else to a new one:
// sharing a state but no board would save no rule further left.
func (p policy) mergeInto(states []policy) (_ []policy, index int) {
	index, most := len(states), 0
	for i, state := range states {
		if shared := state.overlap(p); shared > most {
			index, most = i, shared
		}
	}
	if index == len(states) {
		return append(states, p), index
	}
	for squares, toad := range p {
		states[index][squares] = toad
	}
	return states, index
}

// A mill is a Logic Mill program being written.
type mill struct {
	rules  strings.Builder
	states map[string]bool
}

func (m *mill) rule(state string, read byte, next string, write, way byte) {
	fmt.Fprintf(&m.rules, "%s %c %s %c %c\n", state, read, next, write, way)
	m.states[state] = true
	m.states[next] = true
}

// The names of the states in each of the three passes. Most are erasing, so those are the shortest.
func tagging(square int) string { return fmt.Sprint("tag", square) }
func seeking(ahead int) string  { return fmt.Sprint("go", ahead) }
func erasing(state int) string {
	name := string(nameLetters[state%len(nameLetters)])
	if state >= len(nameLetters) {
		name += erasing(state/len(nameLetters) - 1)
	}
	return name
}

func tag(square, symbol int) byte { return tagSymbols[square*len(squareSymbols)+symbol] }

func millSubmission() submission {
	m := &mill{states: map[string]bool{}}
	m.writeTagging()
	states := []policy{contestPolicy()}
	for square := contestSquares - 1; square >= 0; square-- {
		states = m.writeReading(square, states)
	}
	m.writeMoving()
	return submission{
		text: m.rules.String(),
		measures: []measure{
			{unit: "states", size: len(m.states), limit: maxMillStates},
			{unit: "bytes", size: m.rules.Len(), limit: maxMillBytes},
		},
		note: fmt.Sprintf("for boards that arise from [%s]", contestStart),
	}
}

// writeTagging leaves the last square alone: the reading starts on it.
func (m *mill) writeTagging() {
	m.rule("INIT", '[', tagging(0), '[', 'R')
	for square := 0; square < contestSquares-1; square++ {
		for symbol := range squareSymbols {
			m.rule(tagging(square), squareSymbols[symbol], tagging(square+1), tag(square, symbol), 'R')
		}
	}
}

// writeReading writes the rules for one square, where the automaton's state i
// has states[i] left to decide, and returns the states for the square to its
// left. Those are few because outcomes that agree share a state, largest first.
func (m *mill) writeReading(square int, states []policy) (merged []policy) {
	type outcome struct {
		state, symbol int
		rest          policy
	}
	var outcomes []outcome
	for state, p := range states {
		for symbol := range squareSymbols {
			if rest := p.given(squareSymbols[symbol]); len(rest) > 0 {
				outcomes = append(outcomes, outcome{state: state, symbol: symbol, rest: rest})
			}
		}
	}
	sort.SliceStable(outcomes, func(i, j int) bool { return len(outcomes[i].rest) > len(outcomes[j].rest) })

	for _, o := range outcomes {
		var target int
		merged, target = o.rest.mergeInto(merged)
		plain, tagged := squareSymbols[o.symbol], tag(square, o.symbol)
		switch toad := o.rest[""]; {
		case square == contestSquares-1:
			m.rule(tagging(square), plain, erasing(target), plain, 'L')
		case square > 0:
			m.rule(erasing(o.state), tagged, erasing(target), plain, 'L')
		case toad == noToad:
			m.rule(erasing(o.state), tagged, "HALT", plain, 'L')
		case toad > 0:
			m.rule(erasing(o.state), tagged, seeking(toad-1), plain, 'R')
		default:
			m.rule(erasing(o.state), tagged, "land", '_', 'R')
		}
	}
	return merged
}

// writeMoving writes the rules that go to the toad, lift it, and put it on the next empty square.
func (m *mill) writeMoving() {
	for ahead := contestSquares - 3; ahead > 0; ahead-- {
		for _, symbol := range []byte(squareSymbols) {
			m.rule(seeking(ahead), symbol, seeking(ahead-1), symbol, 'R')
		}
	}
	m.rule(seeking(0), 't', "land", '_', 'R')
	m.rule("land", 'f', "land", 'f', 'R')
	m.rule("land", '_', "HALT", 't', 'R')
}
