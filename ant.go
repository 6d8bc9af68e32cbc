package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"
	"math/rand"
	"os"
	"sort"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// The game's own words:
//
//   - A pick is a white tile that a player colours before the ant walks. The
//     round's first player has the first pick, and its second player the last.
//   - A margin is one player's tiles less the other's after the walk. It is the
//     mover's, the player who is to pick, unless a comment says whose.
//   - A fork is a white tile on the walk: picking it sends the ant another way.
//   - A threat is a fork with the margin that the second player would have if
//     that were the last pick. Its walk is the one that the pick would cause.
//   - A spoiler is a white tile on a strong threat's walk: picking it undoes the threat.
//   - A reroll is a white tile on a weak threat's walk: picking it gives that
//     fork a new margin, as a throw of the dice would.

// ---- Langton's Ant: the protocol

const (
	maxDim   = 60
	maxSteps = 2000
	ownDim   = 15 // the dimension of the one league known to have own grids

	weOpen    = -1 // as row and col: we open a round
	roundOver = -2 // as row and col: the round that we opened is over
)

type gridKind string

const (
	autoGrid   gridKind = "auto"
	ownGrid    gridKind = "own"
	sharedGrid gridKind = "shared"
)

// An antGame is all that the lines so far have told.
type antGame struct {
	*console
	header
	kind         gridKind // own or shared
	seat         colour   // ours, in this round
	ours, theirs []tile   // the round's picks
	between      bool     // a round has had our last pick, and the next has not begun
	planner      *planner
	searcher     *searcher
}

// playAnt reads the header from the current line on, then answers every turn.
func playAnt(c *console) error {
	g := &antGame{console: c}
	err := g.begin()
	for err == nil && c.next() {
		switch numbers, _ := integers(c.text); {
		case len(numbers) == 2:
			err = g.turn(numbers[0], numbers[1])
		case g.between && len(numbers) > 0: // that the header comes only once is an inference
			err = g.begin()
		default:
			err = c.fault("a turn is two integers, row and col")
		}
	}
	if err != nil {
		return err
	}
	return c.err
}

// begin reads a header. What is known of the game stays if it is the same as before.
func (g *antGame) begin() error {
	h, err := readHeader(g.console)
	g.seat, g.ours, g.theirs = second, nil, nil
	if err == nil && h != g.header {
		g.header = h
		g.use(h.guessKind(g.grid))
	}
	return err
}

func (h header) guessKind(flag gridKind) (kind gridKind, why string) {
	switch {
	case flag != autoGrid:
		return flag, "-grid says so"
	case h.dim == ownDim:
		return ownGrid, fmt.Sprintf("a guess, as the dimension is %d", ownDim)
	}
	return sharedGrid, fmt.Sprintf("a guess, as the dimension is not %d", ownDim)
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

func readHeader(c *console) (header, error) {
	var values []int
	for more := true; more; more = c.next() {
		numbers, ok := integers(c.text)
		if values = append(values, numbers...); !ok || len(values) > 3 {
			return header{}, c.fault("the header is three integers: dimension, picks and steps")
		}
		if cause := impossible(values); cause != "" {
			return header{}, c.fault(cause)
		}
		if len(values) == 3 {
			return header{values[0], values[1], values[2]}, nil
		}
	}
	if c.err != nil {
		return header{}, c.err
	}
	return header{}, c.fault("the header is cut off: want dimension, picks and steps")
}

// impossible says what is wrong with as much of a header as has arrived, if anything.
func impossible(values []int) string {
	switch dim := values[0]; {
	case dim < 2:
		return "the dimension must be 2 or more"
	case dim > maxDim:
		return fmt.Sprintf("the dimension is over the limit of %d", maxDim)
	case len(values) > 1 && values[1] < 1:
		return "each player needs 1 pick or more"
	case len(values) > 1 && values[1] > dim*dim/2:
		return fmt.Sprintf("a grid of dimension %d has room for %d picks each at most", dim, dim*dim/2)
	case len(values) > 2 && values[2] < 0:
		return "the number of steps cannot be negative"
	case len(values) > 2 && values[2] > maxSteps:
		return fmt.Sprintf("the number of steps is over the limit of %d", maxSteps)
	}
	return ""
}

// use sets the kind of grid for the rest of the game.
func (g *antGame) use(kind gridKind, why string) {
	g.kind = kind
	if kind == ownGrid {
		g.planner = newPlanner(g.header)
	} else {
		g.searcher = newSearcher(g.header, &fitted, g.seed)
	}
	g.explain(fmt.Sprintf("%s grid: %s", kind, why))
}

func (g *antGame) turn(row, col int) error {
	switch {
	case row == roundOver && col == roundOver:
		g.seat, g.ours, g.theirs, g.between = second, nil, nil, true
		g.answer("0 0") // wanted, but ignored
		return nil
	case row == weOpen && col == weOpen:
		g.seat, g.ours, g.theirs = first, nil, nil
	default:
		g.hear(row, col)
	}
	p := g.position()
	if len(g.ours) >= g.picks {
		if len(g.whiteTiles(&p.grid, nil)) == 0 {
			return g.fault("the round is over and no white tile is left")
		}
		g.warn("this turn is past the round's last pick")
	}
	allowed := g.budget()
	pick, outlook := g.choose(&p, allowed)
	g.ours = append(g.ours, pick)
	g.between = len(g.ours) >= g.picks
	g.explain(fmt.Sprintf("pick %d of %d: %s, expecting %s; %d walks in %v",
		len(g.ours), g.picks, g.name(pick), outlook, allowed.spent, g.now().Sub(g.arrived).Round(10*time.Microsecond)))
	if g.verbose && len(g.ours) == g.picks {
		g.explain(g.picture())
	}
	g.answer(g.name(pick))
	return nil
}

// hear takes in the opponent's pick, or warns that it cannot be one.
func (g *antGame) hear(row, col int) {
	if !g.has(row, col) {
		g.warn("the opponent's pick is off the grid; ignoring it")
		return
	}
	t := g.tile(row, col)
	if g.grid == autoGrid && g.kind == sharedGrid && contains(g.ours, t) {
		g.use(ownGrid, fmt.Sprintf("the opponent picked %d %d, which we hold", row, col))
	}
	if contains(g.theirs, t) || g.kind == sharedGrid && contains(g.ours, t) {
		g.warn("the opponent's pick is already taken; ignoring it")
		return
	}
	g.theirs = append(g.theirs, t)
}

func contains(tiles []tile, t tile) bool {
	for _, other := range tiles {
		if other == t {
			return true
		}
	}
	return false
}

// colour is that of our tiles. On an own grid it is the ant's from either seat.
func (g *antGame) colour() colour {
	if g.kind == ownGrid {
		return first
	}
	return g.seat
}

// picksLeft takes a turn past the round's end for one more last pick.
func (g *antGame) picksLeft() int { return max(1, g.picks-len(g.ours)) }

// position is the grid that we play on, with us to pick.
func (g *antGame) position() position {
	p := position{grid: g.whiteGrid(), left: 2*g.picksLeft() - int(g.colour()-first)}
	for _, t := range g.ours {
		p.put(t, g.colour())
	}
	if g.kind == sharedGrid {
		for _, t := range g.theirs {
			p.put(t, g.seat.other())
		}
	}
	return p
}

// choose returns our pick, and in words the result that it should lead to.
func (g *antGame) choose(p *position, allowed *budget) (pick tile, outlook string) {
	if g.kind == sharedGrid {
		best := g.searcher.choose(p, allowed)
		if best.exact {
			return best.pick, fmt.Sprintf("a margin of %+.0f (exact)", best.margin)
		}
		return best.pick, fmt.Sprintf("a margin of %+.1f", best.margin)
	}
	if len(g.ours) == 0 {
		g.planner.forget()
	}
	pick, gain, proven := g.planner.choose(&p.grid, g.picksLeft(), allowed)
	return pick, fmt.Sprintf("%d tiles (%s)", len(g.ours)+g.picksLeft()+gain, proven)
}

// picture draws the part of the grid that the ant visits, before and after its
// walk, and gives the score. An opponent's pick still to come is taken to be its best.
func (g *antGame) picture() string {
	p, remark := g.position(), ""
	if g.kind == sharedGrid && g.seat == first && len(g.whiteTiles(&p.grid, nil)) > 0 {
		p.left = 1
		reply := g.searcher.choose(&p, &budget{}).pick
		p.play(reply)
		remark = fmt.Sprintf(" (forecast: the opponent's best last pick is %s)", g.name(reply))
	}
	letters := [...]byte{first: 'X', second: 'X'}
	letters[g.colour()] = 'O'
	after, stood := g.walk(p.grid)

	var text strings.Builder
	area := g.around(&stood)
	fmt.Fprintf(&text, "rows %d-%d, cols %d-%d, before and after the walk; O is ours, and the ant's paint is small:\n", area.top, area.bottom, area.left, area.right)
	g.draw(&text, &p.grid, area, letters)
	fmt.Fprintf(&text, "score %d", after.count(g.colour()))
	if g.kind == sharedGrid {
		fmt.Fprintf(&text, " to %d%s", after.count(g.seat.other()), remark)
	}
	return text.String()
}

type rectangle struct{ top, bottom, left, right int }

// around is the smallest rectangle with the centre and the coloured tiles of the grids.
func (h header) around(grids ...*grid) rectangle {
	r := rectangle{h.dim / 2, h.dim / 2, h.dim / 2, h.dim / 2}
	for _, g := range grids {
		for t := tile(0); t < maxTiles; t++ {
			if row, col := h.rowCol(t); g.at(t).sign() != 0 {
				r = rectangle{min(r.top, row), max(r.bottom, row), min(r.left, col), max(r.right, col)}
			}
		}
	}
	return r
}

// draw writes an area of g before and after the walk, side by side. A pick is its
// colour's letter, and the ant's paint that letter in small. Column numbers read downwards.
func (h header) draw(text *strings.Builder, g *grid, area rectangle, letters [3]byte) {
	after, stood := h.walk(*g)
	letters[white] = '.'
	line := func(label string, symbol func(walked bool, col int) byte) {
		var cells [2][]byte
		for col := area.left; col <= area.right; col++ {
			cells[0], cells[1] = append(cells[0], ' ', symbol(false, col)), append(cells[1], ' ', symbol(true, col))
		}
		fmt.Fprintf(text, "%4s%s%6[1]s%[3]s\n", label, cells[0], cells[1])
	}
	if area.right >= 10 {
		line("", func(_ bool, col int) byte { return " 12345"[col/10] })
	}
	line("", func(_ bool, col int) byte { return '0' + byte(col%10) })
	for row := area.top; row <= area.bottom; row++ {
		line(fmt.Sprint(row), func(walked bool, col int) byte {
			t := h.tile(row, col)
			if walked && stood.at(t) != white {
				return byte(unicode.ToLower(rune(letters[after.at(t)])))
			}
			return letters[g.at(t)]
		})
	}
}

// ---- Langton's Ant: the rules

// A header is a league's grid dimension, picks for each player in a round, and steps of the walk.
type header struct{ dim, picks, steps int }

type colour uint8

const (
	white  colour = iota
	first         // the round's first player, whose colour the ant starts in
	second        // who has the last pick
	wall
)

func (c colour) other() colour { return c ^ (first | second) }

// sign is what a tile of this colour adds to the first player's margin.
func (c colour) sign() int { return int(c&first) - int(c&second)/2 }

// A block is two by two tiles, two bits for each corner. A grid is rows of
// blocks with walls around, where the wall right of one row is also left of the
// next. A tile is its block's index times 4, plus its corner.
//
//	corners   bits of a block      the grid of dimension 3
//	  0 1     7 6 5 4 3 2 1 0        # # | # #
//	  2 3     '3' '2' '1' '0'        # # | # #    blocks 0, 1
//	                                 . . | . #
//	                                 . . | . #    blocks 2, 3
//	                                 . . | . #
//	                                 # # | # #    blocks 4, 5
type (
	block uint8
	grid  [maxBlocks]block
	tile  uint16
)

const (
	maxBlocks       = 1024 // enough for maxDim, and a power of two so that a mask can spare a bounds check
	maxTiles        = 4 * maxBlocks
	wallBlock block = 0xff
	noTile    tile  = 0 // a wall
)

func (t tile) block() int             { return int(t / 4 % maxBlocks) }
func (t tile) paint(c colour) block   { return block(c) << (t % 4 * 2) }
func (b block) at(corner tile) colour { return colour(b>>(corner%4*2)) & wall }
func (g *grid) at(t tile) colour      { return g[t.block()].at(t) }

// toggle makes a white tile c, or a tile of c white.
func (g *grid) toggle(t tile, c colour) { g[t.block()] ^= t.paint(c) }

func (g *grid) count(c colour) (n int) {
	for t := tile(0); t < maxTiles; t++ {
		if g.at(t) == c {
			n++
		}
	}
	return n
}

func (h header) stride() int { return h.dim/2 + 1 }
func (h header) blocks() int { return h.stride() * (h.stride() + 1) }

// tile holds for the walls next to the grid too.
func (h header) tile(row, col int) tile {
	return tile(((row>>1+1)*h.stride()+col>>1)*4 + row&1*2 + col&1)
}

func (h header) rowCol(t tile) (row, col int) {
	return (t.block()/h.stride()-1)*2 + int(t/2%2), t.block()%h.stride()*2 + int(t%2)
}

func (h header) whiteGrid() (g grid) {
	for i := range g {
		g[i] = wallBlock
	}
	for row := 0; row < h.dim; row++ {
		for col := 0; col < h.dim; col++ {
			g.toggle(h.tile(row, col), wall)
		}
	}
	return g
}

// whiteTiles appends those of g to tiles.
func (h header) whiteTiles(g *grid, tiles []tile) []tile {
	for t, end := tile(0), tile(4*h.blocks()); t < end; t++ {
		if g.at(t) == white {
			tiles = append(tiles, t)
		}
	}
	return tiles
}

func (h header) has(row, col int) bool { return min(row, col) >= 0 && max(row, col) < h.dim }

func (h header) name(t tile) string { return fmt.Sprint(h.rowCol(t)) }

// A position is a round in progress.
type position struct {
	grid   grid
	left   int    // picks to come, of both players
	margin int    // the first player's tiles less the second's, before the walk
	hash   uint64 // of the tiles
}

func (h header) opening() position { return position{grid: h.whiteGrid(), left: 2 * h.picks} }

func (p *position) mover() colour { return first + colour(p.left&1) }

func (p *position) put(t tile, c colour) {
	p.grid.toggle(t, c)
	p.margin += c.sign()
	p.hash ^= t.hash(c)
}

func (t tile) hash(c colour) uint64 {
	x := (uint64(t)*4 + uint64(c)) * 0x9e3779b97f4a7c15
	return (x ^ x>>32) * 0xd1342543de82ef95
}

func (p *position) play(t tile) {
	p.put(t, p.mover())
	p.left--
}

func (p *position) undo(t tile) {
	p.left++
	p.grid.toggle(t, p.mover())
	p.margin -= p.mover().sign()
	p.hash ^= t.hash(p.mover())
}

// An ant is on a tile that it has yet to act on.
type ant struct {
	row, col int
	heading  int // quarter turns right from facing row - 1
	colour   colour
}

func (h header) newAnt() ant { return ant{h.dim / 2, h.dim / 2, 0, first} }

// step is the rule of the game: it returns the ant after its step from a tile of
// the given colour, and the colour that it leaves there.
func (a ant) step(on colour) (ant, colour) {
	leaves, turn := a.colour, 1
	if on != white {
		a.colour, leaves, turn = on, white, 3
	}
	a.heading = (a.heading + turn) & 3
	a.row += [4]int{-1, 0, 1, 0}[a.heading]
	a.col += [4]int{0, 1, 0, -1}[a.heading]
	return a, leaves
}

// walk returns the grid at the end of a round, and one where only the tiles that the ant has acted on are coloured.
func (h header) walk(g grid) (after, stood grid) {
	a := h.newAnt()
	for n := 0; n < h.steps; n++ {
		t := h.tile(a.row, a.col)
		on := g.at(t)
		if on == wall {
			break
		}
		stood[t.block()] |= t.paint(first)
		var leaves colour
		a, leaves = a.step(on)
		g.toggle(t, on^leaves)
	}
	return g, stood
}

// Go 1.18 has neither of these built in.
func min[T int | float32](a, b T) T {
	if b < a {
		return b
	}
	return a
}

func max[T int | float32](a, b T) T {
	if b > a {
		return b
	}
	return a
}

// ---- Own grids: the best plan
//
// Every pick is a tile of ours, a step on white gains one and a step on colour
// loses one, so the best plan is the walk that gains most. A beam search decides
// each tile when the ant first meets it, and drops a draft that cannot beat the
// best plan even if it gains the most that any walk can in the steps left. The
// beam widens until time is up, or until it never had to drop anything else:
// then the plan is proven.

const (
	maxWidth     = 1 << 14 // drafts; twice as many exist before the beam is narrowed
	widening     = 4       // factor from one beam to the next
	pickWorth    = 2       // tiles of gain; with more, a beam hoards its picks, and with less it runs out early
	maxCeiling   = 256     // steps; longer walks are bounded piece by piece
	ceilingFuel  = 4       // steps spent on ceilings for each step of a beam, which is dearer
	stepsPerWalk = 128     // the planner's unit of work

	// On a draft's grid white is undecided, and first is coloured.
	decidedWhite = second
)

// A draft is the beginning of a plan.
type draft struct {
	grid      *grid // only the header's blocks are its own
	picked    []tile
	ant       ant
	gain      int
	picks     int // not yet used
	undecided int // tiles; the unused picks must fit on them
}

func (d *draft) promise() int { return d.gain + pickWorth*d.picks }

func (d *draft) become(other *draft, blocks int) {
	grid, picked := d.grid, append(d.picked[:0], other.picked...)
	copy(grid[:blocks], other.grid[:])
	*d = *other
	d.grid, d.picked = grid, picked
}

func (d *draft) pick(t tile) {
	d.grid.toggle(t, first)
	d.picked = append(d.picked, t)
	d.picks--
	d.undecided--
}

func (d *draft) step(t tile) {
	switch d.grid.at(t) {
	case white:
		d.grid.toggle(t, decidedWhite)
		d.undecided--
		fallthrough
	case decidedWhite:
		d.ant, _ = d.ant.step(white)
		d.gain++
	default:
		d.ant, _ = d.ant.step(first)
		d.gain--
	}
	d.grid.toggle(t, first^decidedWhite)
}

// A proof says how good a plan is known to be.
type proof string

const (
	unproven proof = "not proven optimal"
	optimal  proof = "proven optimal"
	// Earlier picks, made without a proof, may have ruled a better plan out.
	optimalFromHere proof = "proven optimal given the picks so far"
)

// A planner keeps its plan from turn to turn, and improves it until it is proven.
type planner struct {
	header
	plan     []tile // picks still to make
	gain     int
	proof    proof
	ceilings ceilings
	beam     []draft // those beyond its length lend their storage to new ones
}

func newPlanner(h header) *planner {
	return &planner{header: h, ceilings: ceilings{bySteps: []int{0, 1}}}
}

func (p *planner) forget() { p.plan = nil }

// choose returns the next of the picks left for g, and what the walk will gain.
func (p *planner) choose(g *grid, picks int, allowed *budget) (tile, int, proof) {
	start := &draft{grid: g, ant: p.newAnt(), picks: picks, undecided: g.count(white)}
	if len(p.plan) == 0 {
		p.gain, p.proof = math.MinInt, unproven
		p.sweep(start, 1, &budget{}) // too narrow to be late, and now there is a plan
	}
	for width := widening; width <= maxWidth && p.proof == unproven && !allowed.out; width *= widening {
		p.ceilings.raise(p.steps, ceilingFuel*width*p.steps, allowed)
		if p.sweep(start, width, allowed) {
			p.proof = optimalFromHere
			if start.undecided == p.dim*p.dim {
				p.proof = optimal
			}
		}
	}
	next := p.plan[0]
	p.plan = p.plan[1:]
	return next, p.gain, p.proof
}

// sweep is one beam search for a better plan. It reports whether it has tried all that could be.
func (p *planner) sweep(start *draft, width int, allowed *budget) (complete bool) {
	p.clear(2 * width)
	p.branch(start)
	complete = true
	for step, load := 0, 0; len(p.beam) > 0 && !allowed.out; step++ {
		most := p.ceilings.mostGain(p.steps - step)
		for i := len(p.beam) - 1; i >= 0; i-- { // backwards, as branch and drop work at the end
			d := &p.beam[i]
			t := p.tile(d.ant.row, d.ant.col)
			switch on := d.grid.at(t); {
			case d.gain+most <= p.gain:
				p.drop(i)
			case step == p.steps || on == wall:
				p.consider(d)
				p.drop(i)
			case on == white && d.picks > 0:
				if d.undecided > d.picks {
					p.branch(d).step(t)
				}
				d.pick(t)
				d.step(t)
			default:
				d.step(t)
			}
		}
		if len(p.beam) > width {
			p.narrow(width)
			complete = false
		}
		load += len(p.beam)
		allowed.spend(load / stepsPerWalk)
		load %= stepsPerWalk
	}
	return complete && !allowed.out
}

// consider makes a finished draft the plan if it is better. The spare picks go
// where the ant never walks, and come last, so a better plan can still use them.
func (p *planner) consider(d *draft) {
	if d.gain > p.gain {
		p.gain = d.gain
		p.plan = append(append(p.plan[:0], d.picked...), p.whiteTiles(d.grid, nil)[:d.picks]...)
	}
}

// clear empties the beam and gives it room. The grids overlap in the blocks that
// the header has no use for, which keeps a wide beam in the cache.
func (p *planner) clear(room int) {
	if room > cap(p.beam) {
		p.beam = make([]draft, room)
		storage := make([]block, room*p.blocks()+maxBlocks)
		for i := range p.beam {
			p.beam[i].grid = (*grid)(storage[i*p.blocks():])
		}
	}
	p.beam = p.beam[:0]
}

// branch adds a copy of d to the beam.
func (p *planner) branch(d *draft) *draft {
	p.beam = p.beam[:len(p.beam)+1]
	twin := &p.beam[len(p.beam)-1]
	twin.become(d, p.blocks())
	return twin
}

func (p *planner) drop(i int) {
	last := len(p.beam) - 1
	p.beam[i], p.beam[last] = p.beam[last], p.beam[i]
	p.beam = p.beam[:last]
}

// narrow keeps the most promising drafts. Promise takes few values, so it is counted, not sorted.
func (p *planner) narrow(width int) {
	top := math.MinInt
	for i := range p.beam {
		top = max(top, p.beam[i].promise())
	}
	var counts [64]int
	shortfall := func(i int) int { return min(top-p.beam[i].promise(), len(counts)-1) }
	for i := range p.beam {
		counts[shortfall(i)]++
	}
	worst, room := 0, width
	for ; counts[worst] < room; worst++ {
		room -= counts[worst]
	}
	for i := len(p.beam) - 1; i >= 0; i-- {
		short := shortfall(i)
		if short == worst {
			room--
		}
		if short > worst || short == worst && room < 0 {
			p.drop(i)
		}
	}
}

// ceilings holds the most that a walk of up to so many steps can gain on any grid.
// Each is proved by a depth-first search that the shorter ones bound.
type ceilings struct {
	bySteps []int
	plane   [planeSide * planeSide]colour // marked as a draft's grid is
	budget  *budget
	fuel    int // steps that reaches may still take
}

const planeSide = maxCeiling + 3 // the ant moves along each axis at every other step

// raise proves ceilings up to the given steps, for as long as the fuel lasts.
func (c *ceilings) raise(steps, fuel int, allowed *budget) {
	c.fuel, c.budget = fuel, allowed
	for n := len(c.bySteps); n <= min(steps, maxCeiling); n++ {
		gain := c.bySteps[n-1]
		if c.reaches(len(c.plane)/2, -planeSide, 1, n, gain+1) {
			gain++
		} else if c.fuel < 0 {
			return
		}
		c.bySteps = append(c.bySteps, gain)
	}
}

// reaches reports whether an ant can gain target in the given steps, when the
// undecided tiles are as it likes. Ahead and right are offsets in the plane.
func (c *ceilings) reaches(at, ahead, right, steps, target int) (found bool) {
	if c.fuel--; c.fuel%stepsPerWalk == 0 {
		if c.budget.spend(1); c.budget.out {
			c.fuel = -1
		}
	}
	if steps == 0 || c.fuel < 0 {
		return steps == 0 && target <= 0
	}
	was, most := c.plane[at], c.bySteps[steps-1]
	if was != first && target-1 <= most {
		c.plane[at] = first
		found = c.reaches(at+right, right, -ahead, steps-1, target-1)
	}
	if !found && was != decidedWhite && target+1 <= most {
		c.plane[at] = decidedWhite
		found = c.reaches(at-right, -right, ahead, steps-1, target+1)
	}
	c.plane[at] = was
	return found
}

// mostGain bounds any walk, by cutting it into pieces whose ceilings are known.
func (c *ceilings) mostGain(steps int) int {
	known := len(c.bySteps) - 1
	return steps/known*c.bySteps[known] + c.bySteps[steps%known]
}

// ---- A shared grid: the fast walk
//
// A pick changes the walk only from the step that first meets it, and then
// beyond all recognition. So the one thing asked here is: where does the walk
// meet white tiles, and how would it end if each of them were picked? Three
// things make that fast. A table takes an ant through a whole block at once, two
// steps on average. Each pick's walk starts where it forks from the main one.
// And six walks advance in one loop, since each alone waits on its own loads.

// A runner is an ant about to cross a block, in one word, so that a crossing is
// one addition, and a crossing that it has too few steps for turns it negative.
//
//	63       48 47          32 31         16   12      11 10    9 8    7   0
//	steps left | gain + 2^15  | block index | colour | heading | corner | lane
//
// Its gain is what the walk has added to the first player's margin.
type runner int64

const (
	poseShift = 8
	poseMask  = 0x1f << poseShift // corner, heading and colour
	crossings = poseMask + 0x100  // pairs of a pose and a block

	blockUnit runner = 1 << 16
	gainUnit  runner = 1 << 32
	stepUnit  runner = 1 << 48

	longestCrossing = 7  // steps
	lanes           = 60 // walks in a batch; a block index must reach all of their grids
	abreast         = 6  // walks in race's loop; more no longer fit in registers
)

func pose(a ant) runner {
	return runner(int(a.colour-first)<<4|a.heading<<2|a.row&1<<1|a.col&1) << poseShift
}

func (r runner) block() uint32           { return uint32(r) >> 16 }
func (r runner) gain() int               { return int(uint16(r>>32)) - 1<<15 }
func (r runner) stepsLeft() int          { return int(r >> 48) }
func (r runner) colour() colour          { return first + colour(r>>12&1) }
func (r runner) crossing(b block) uint32 { return uint32(r)&poseMask | uint32(b) }

// A fork is listed if the walk meets it, or would in the block where it ends.
type fork struct {
	runner runner // as it enters the tile's block
	tile   tile
	hop    uint16 // blocks crossed before
	score  int16  // set by walker.score
}

// A route is the walk of a position, as far as it was traced.
type route struct {
	forks  []fork                 // in the order met
	margin int                    // the first player's, if the walk was traced to its end
	trail  [maxSteps + 1]struct { // what the ant left in each block that it crossed
		at     uint16
		leaves block
	}
}

func newRoute() *route { return &route{forks: make([]fork, 0, maxTiles)} }

// A walker has the tables for one header, and the memory that walks need.
type walker struct {
	// By crossing.
	advance [crossings]runner // to add to the runner
	leaves  [crossings]block
	meets   [crossings]uint8                     // a bit for each corner that is white when first stood on
	gains   [crossings][longestCrossing + 1]int8 // by steps taken

	grids    [1 << 16]block // abreast walls for idle runners to stand in, then a grid for each lane
	queue    [1 << 8]runner // the lanes' runners, then idle ones
	finished [1 << 8]runner // by lane
	started  uint8          // runners taken from the queue

	header header
	start  runner
}

func newWalker(h header) *walker {
	w := &walker{header: h}
	for i := range w.advance {
		w.tabulate(i)
	}
	// No ant enters a top corner heading up, so that pose can be idle in a wall for ever.
	w.advance[wallBlock] = 0
	for i := 0; i < abreast; i++ {
		w.grids[i] = wallBlock
	}
	a := h.newAnt()
	w.start = pose(a) + runner(h.tile(a.row, a.col).block())*blockUnit + 1<<15*gainUnit + runner(h.steps)*stepUnit
	return w
}

// tabulate fills in one crossing. One that meets a wall takes more steps than any walk has.
func (w *walker) tabulate(crossing int) {
	b, entry := block(crossing), crossing>>poseShift
	a := ant{row: entry >> 1 & 1, col: entry & 1, heading: entry >> 2 & 3, colour: first + colour(entry>>4)}
	gain, steps := 0, 0
	for (a.row|a.col)&^1 == 0 {
		corner := tile(a.row*2 + a.col)
		on := b.at(corner)
		if on == wall {
			steps = maxSteps + 1
			break
		}
		w.meets[crossing] |= 1 << corner
		var leaves colour
		a, leaves = a.step(on)
		b ^= corner.paint(on ^ leaves)
		gain += leaves.sign() - on.sign()
		steps++
		for n := steps; n <= longestCrossing; n++ {
			w.gains[crossing][n] = int8(gain)
		}
	}
	w.leaves[crossing] = b
	w.advance[crossing] = pose(a) - runner(crossing&poseMask) +
		runner(a.row>>1*w.header.stride()+a.col>>1)*blockUnit + runner(gain)*gainUnit - runner(steps)*stepUnit
}

// whiteCorners has a bit for each.
func (b block) whiteCorners() uint8 {
	x := ^uint8(b|b>>1) & 0b01010101
	x = (x | x>>1) & 0b00110011
	return (x | x>>2) & 0b00001111
}

// finalGain is that of a runner whose walk ends within block b.
func (w *walker) finalGain(r runner, b block) int {
	return r.gain() + int(w.gains[r.crossing(b)][min(r.stepsLeft(), longestCrossing)&longestCrossing])
}

// everyFork is the enough that makes trace walk to the end.
const everyFork = maxTiles

// trace overwrites walk with that of p as it stands. Once it has enough forks it stops.
func (w *walker) trace(p *position, enough int, walk *route) {
	forks := walk.forks[:0]
	var g grid
	var seen [maxBlocks]uint8
	copy(g[:w.header.blocks()], p.grid[:])
	for r, hop := w.start, uint16(0); len(forks) < enough; hop++ {
		at := r.block() % maxBlocks
		crossing := r.crossing(g[at])
		fresh := w.meets[crossing] & p.grid[at].whiteCorners() &^ seen[at]
		seen[at] |= fresh
		for ; fresh != 0; fresh &= fresh - 1 {
			forks = append(forks, fork{runner: r, tile: tile(4*at) + tile(bits.TrailingZeros8(fresh)), hop: hop})
		}
		next := r + w.advance[crossing]
		if next < 0 {
			walk.forks, walk.margin = forks, p.margin+w.finalGain(r, g[at])
			return
		}
		g[at] = w.leaves[crossing]
		walk.trail[hop].at, walk.trail[hop].leaves = uint16(at), g[at]
		r = next
	}
	walk.forks, walk.margin = forks, 0
}

// score gives each fork of p's walk the margin that c would have by picking it,
// if no one picked anything more.
func (w *walker) score(p *position, walk *route, c colour) {
	var g grid
	size, hop := w.header.blocks(), uint16(0)
	copy(g[:size], p.grid[:])
	for forks := walk.forks; len(forks) > 0; {
		batch := forks[:min(len(forks), lanes)]
		forks = forks[len(batch):]
		for lane, f := range batch {
			for ; hop < f.hop; hop++ {
				g[walk.trail[hop].at%maxBlocks] = walk.trail[hop].leaves
			}
			offset := abreast + lane*size
			copy(w.grids[offset:], g[:size])
			w.grids[offset+f.tile.block()] = g[f.tile.block()] | f.tile.paint(c)
			w.queue[lane] = f.runner + runner(offset)*blockUnit + runner(lane)
		}
		w.race(len(batch))
		for lane := range batch {
			r := w.finished[lane]
			batch[lane].score = int16(c.sign()*(p.margin+w.finalGain(r, w.grids[r.block()])) + 1)
		}
	}
}

// scoreForks is trace and then score, at one unit of work a walk.
func (w *walker) scoreForks(p *position, enough int, c colour, walk *route, allowed *budget) {
	w.trace(p, enough, walk)
	w.score(p, walk, c)
	allowed.spend(1 + len(walk.forks))
}

// quietTile returns a white tile of p that is no fork of walk, as far up as can be, or noTile.
func (w *walker) quietTile(p *position, walk *route) tile {
search:
	for t, end := w.header.tile(0, 0), tile(4*w.header.blocks()); t < end; t++ {
		if p.grid.at(t) != white {
			continue
		}
		for _, f := range walk.forks {
			if f.tile == t {
				continue search
			}
		}
		return t
	}
	return noTile
}

// lastPick returns the second player's best, and the margin that it ends the
// round with. With no white tile left, it is noTile. It overwrites walk.
func (w *walker) lastPick(p *position, walk *route, allowed *budget) (pick tile, best int) {
	w.scoreForks(p, everyFork, second, walk, allowed)
	pick, best = w.quietTile(p, walk), 1-walk.margin
	if pick == noTile {
		best = -walk.margin
	}
	for _, f := range walk.forks {
		if pick == noTile || int(f.score) > best {
			pick, best = f.tile, int(f.score)
		}
	}
	return pick, best
}

// race runs the first n of the queue up to the blocks where their walks end.
func (w *walker) race(n int) {
	for i := 0; i < abreast; i++ {
		w.queue[n+i] = runner(i) * blockUnit
	}
	a, b, c, d, e, f := w.queue[0], w.queue[1], w.queue[2], w.queue[3], w.queue[4], w.queue[5]
	for w.started = abreast - 1; w.started != uint8(n+abreast-1); {
		a = w.cross(a)
		b = w.cross(b)
		c = w.cross(c)
		d = w.cross(d)
		e = w.cross(e)
		f = w.cross(f)
	}
}

// cross takes r through its block, or retires it for the next in the queue.
// It must stay small enough to be inlined.
func (w *walker) cross(r runner) runner {
	at := r.block()
	crossing := uint32(r)&poseMask | uint32(w.grids[at])
	if next := r + w.advance[crossing]; next >= 0 {
		w.grids[at] = w.leaves[crossing]
		return next
	}
	w.finished[uint8(r)] = r
	w.started++
	return w.queue[w.started]
}

// ---- A shared grid: judging a position
//
// The second player has the last pick, and the best of sixty walks is a good one.
// So whoever is to move, a position is about its threats. The first player lives
// by spoiling them, and the second by making more than can be spoilt. What lasts
// longest is the start of the walk, where few tiles are still white.

const (
	earlyForks = 24 // that a value is taken from; later ones cost more time than they tell
	topThreats = 6  // that an evaluation reports

	forkDecay  = 0.85 // from one fork to the next, in earlyThreat
	startDecay = 0.77 // the same, in earlyLead and earlyStep
)

// A stage is the part of the round and the player to move. Each has its own weights.
type stage int

const (
	stages   = 6
	lateFrom = 3  // picks left
	midFrom  = 13 // picks left
)

func (p *position) stage() stage {
	switch mover := stage(p.left & 1); {
	case p.left <= lateFrom:
		return 4 + mover
	case p.left <= midFrom:
		return 2 + mover
	default:
		return mover
	}
}

// horizon is the number of forks to look at: all, when the next picks decide the round.
func (p *position) horizon() int {
	if p.left <= lateFrom {
		return everyFork
	}
	return earlyForks
}

// A model holds every fitted number. Its columns are the stages.
type model struct {
	value  [valueFeatureCount][stages]float32 // tiles of the second player's margin
	prior  [pickFeatureCount][stages]float32  // logarithm of a pick's odds of being the best
	search [settingCount][stages]float32
}

// The features of a position. Scores and leads are the second player's margins.
const (
	bias        = iota
	walkLength  // in tens of steps, as all times here
	bestThreat  // its score
	secondBest  //
	nextThreats // the mean of the other top threats
	meanThreat  // of all the forks
	earlyThreat // the best up to each fork, averaged with decay
	firstLead   // what the walk has gained at the first fork, which no pick can change
	earlyLead   // at the forks, averaged with decay
	earlyStep   // when they are met, averaged with decay
	lastStep    // when the last of them is
	valueFeatureCount
)

type valueFeatures [valueFeatureCount]float32

type threat struct {
	tile  tile // noTile where there are too few forks
	score int16
}

// threats are a position's best, from the best down.
type threats [topThreats]threat

func (ts *threats) add(t threat) {
	if t.score <= ts[topThreats-1].score {
		return
	}
	i := topThreats - 1
	for ; i > 0 && ts[i-1].score < t.score; i-- {
		ts[i] = ts[i-1]
	}
	ts[i] = t
}

// An evaluation is what a position seems to be worth without a search.
type evaluation struct {
	value   float32 // the margin to expect
	threats threats
}

// An evaluator judges positions by a linear model.
type evaluator struct {
	walker *walker
	model  *model
	walk   *route
}

// evaluate judges p. With one pick left the value is exact, and there are no threats.
func (e *evaluator) evaluate(p *position, allowed *budget) evaluation {
	if p.left == 1 {
		_, margin := e.walker.lastPick(p, e.walk, allowed)
		return evaluation{value: float32(margin)}
	}
	features, top := e.features(p, allowed)
	margin, stage := float32(0), p.stage()
	for i, x := range features {
		margin += x * e.model.value[i][stage]
	}
	return evaluation{-float32(p.mover().sign()) * margin, top}
}

func (e *evaluator) features(p *position, allowed *budget) (x valueFeatures, top threats) {
	e.walker.scoreForks(p, p.horizon(), second, e.walk, allowed)
	forks, margin, steps := e.walk.forks, e.walk.margin, e.walker.header.steps
	for len(forks) < topThreats { // make up the number with picks that the ant never meets
		end := runner(margin-p.margin+1<<15) * gainUnit
		forks = append(forks, fork{runner: end, tile: noTile, score: int16(1 - margin)})
	}
	for i := range top {
		top[i].score = math.MinInt16
	}
	var forkWeight, startWeight float32 = 1 - forkDecay, 1 - startDecay
	for _, f := range forks {
		top.add(threat{f.tile, f.score})
		x[meanThreat] += float32(f.score)
		x[earlyThreat] += forkWeight * float32(top[0].score)
		x[lastStep] = float32(steps-f.runner.stepsLeft()) / 10
		x[earlyLead] -= startWeight * float32(f.runner.gain())
		x[earlyStep] += startWeight * x[lastStep]
		forkWeight *= forkDecay
		startWeight *= startDecay
	}
	x[earlyThreat] += forkWeight / (1 - forkDecay) * float32(top[0].score)
	x[bias] = 1
	x[walkLength] = float32(steps) / 10
	x[bestThreat] = float32(top[0].score)
	x[secondBest] = float32(top[1].score)
	for _, t := range top[2:] {
		x[nextThreats] += float32(t.score) / (topThreats - 2)
	}
	x[meanThreat] /= float32(len(forks))
	x[firstLead] = -float32(forks[0].runner.gain())
	return x, top
}

// ---- A shared grid: proposing picks
//
// The picks worth trying are the mover's forks, a tile out of the way, the
// spoilers and the second player's rerolls. A linear model gives each its prior.

const (
	rerolled     = 4  // first forks that the second player may reroll
	threatSpread = 10 // tiles of score that make a threat count e times as much
)

// The features of a pick. Scores and leads are the mover's margins, in tens.
const (
	walkScore    = iota // if it were the last pick
	timedScore          // times the share of the walk that is left at it
	early               // that share
	veryEarly           // its square
	amongFirst          // 4 / (4 + the forks before it)
	lead                // what the walk has gained at it
	timedLead           //
	antIsOurs           // 1 if the ant comes in the mover's colour
	offWalk             // 1 if it is none of the forks; the features above are then 0
	isThreat            // its weight among the top threats, which sum to 1
	spoils              // the weight of the threats whose walks meet it
	spoilsAll           // its square
	spoilsEarly         // each times the share of its walk that is left
	spoilsBest          // 1 if the best threat's walk meets it
	spoilsQuiet         // spoilsEarly, off the walk
	rerolls             // the shares left of the weak early forks' walks that meet it
	rerollsQuiet        // the same, off the walk
	pickFeatureCount
)

type pickFeatures [pickFeatureCount]float32

func (x *pickFeatures) dot(weights *pickFeatures) (sum float32) {
	for i := range x {
		sum += x[i] * weights[i]
	}
	return sum
}

type candidate struct {
	tile     tile
	features pickFeatures
}

// An edge is a pick worth trying. The tree keeps count in it too.
type edge struct {
	prior, visits float32
	child         int32
	tile          tile
}

// promote swaps the likeliest edge to the front.
func promote(edges []edge) {
	best, most := 0, float32(-1)
	for i := range edges {
		if edges[i].prior > most {
			best, most = i, edges[i].prior
		}
	}
	if best > 0 {
		edges[0], edges[best] = edges[best], edges[0]
	}
}

type proposer struct {
	walker       *walker
	model        *model
	walk, detour *route
	found        []candidate
	listed       [maxTiles]int16 // a tile's index in found, plus 1
}

// propose appends to edges the picks worth trying in p, with priors that sum to 1.
func (pr *proposer) propose(p *position, top *threats, edges []edge, allowed *budget) []edge {
	var weights pickFeatures
	for i := range weights {
		weights[i] = pr.model.prior[i][p.stage()]
	}
	start, total := len(edges), float32(0)
	candidates := pr.candidates(p, top, allowed)
	for i := range candidates {
		odds := exp(candidates[i].features.dot(&weights))
		edges = append(edges, edge{prior: odds, tile: candidates[i].tile})
		total += odds
	}
	for i := start; i < len(edges); i++ {
		edges[i].prior /= total
	}
	return edges
}

// candidates lists the picks with their features. The next call overwrites them.
func (pr *proposer) candidates(p *position, top *threats, allowed *budget) []candidate {
	pr.found = pr.found[:0]
	mover, enough := p.mover(), everyFork
	if mover == first {
		enough = p.horizon() // late picks leave the threats standing
	}
	pr.walker.scoreForks(p, enough, mover, pr.walk, allowed)
	forks := pr.walk.forks
	for i, f := range forks {
		x, share := pr.featuresOf(f.tile), pr.shareLeft(f)
		x[offWalk] = 0
		x[walkScore] = float32(f.score) / 10
		x[lead] = float32(mover.sign()*f.runner.gain()) / 10
		x[timedScore], x[timedLead] = x[walkScore]*share, x[lead]*share
		x[early], x[veryEarly] = share, share*share
		x[amongFirst] = 4 / float32(4+i)
		x[antIsOurs] = float32(1+mover.sign()*f.runner.colour().sign()) / 2
	}
	if quiet := pr.walker.quietTile(p, pr.walk); quiet != noTile {
		pr.featuresOf(quiet)
	}
	pr.proposeSpoilers(p, top, allowed)
	if mover == second {
		pr.proposeRerolls(p, forks[:min(len(forks), rerolled)], top[2].score, allowed)
	}
	for i := range pr.found {
		x := &pr.found[i].features
		x[spoilsAll] = x[spoils] * x[spoils]
		x[spoilsQuiet] = x[spoilsEarly] * x[offWalk]
		x[rerollsQuiet] = x[rerolls] * x[offWalk]
		pr.listed[pr.found[i].tile] = 0
	}
	return pr.found
}

func (pr *proposer) proposeSpoilers(p *position, top *threats, allowed *budget) {
	var weights [topThreats]float32
	var total float32
	for i, t := range top {
		weights[i] = exp(float32(t.score-top[0].score) / threatSpread)
		total += weights[i]
	}
	for i, threat := range top {
		if threat.tile == noTile {
			continue
		}
		weight := weights[i] / total
		for _, f := range pr.forksAfter(p, threat.tile, allowed) {
			x := pr.featuresOf(f.tile)
			x[spoils] += weight
			x[spoilsEarly] += weight * pr.shareLeft(f)
			if i == 0 {
				x[spoilsBest] = 1
			}
		}
		pr.featuresOf(threat.tile)[isThreat] = weight
	}
}

func (pr *proposer) proposeRerolls(p *position, forks []fork, strong int16, allowed *budget) {
	for _, weak := range forks {
		if weak.score < strong {
			for _, f := range pr.forksAfter(p, weak.tile, allowed) {
				pr.featuresOf(f.tile)[rerolls] += pr.shareLeft(f)
			}
		}
	}
}

// forksAfter traces the walk of the threat at t.
func (pr *proposer) forksAfter(p *position, t tile, allowed *budget) []fork {
	p.grid.toggle(t, second)
	pr.walker.trace(p, everyFork, pr.detour)
	p.grid.toggle(t, second)
	allowed.spend(1)
	return pr.detour.forks
}

// featuresOf makes t a candidate if it is none yet.
func (pr *proposer) featuresOf(t tile) *pickFeatures {
	if pr.listed[t%maxTiles] == 0 {
		pr.found = append(pr.found, candidate{t, pickFeatures{offWalk: 1}})
		pr.listed[t%maxTiles] = int16(len(pr.found))
	}
	return &pr.found[pr.listed[t%maxTiles]-1].features
}

func (pr *proposer) shareLeft(f fork) float32 {
	return float32(f.runner.stepsLeft()) / float32(pr.walker.header.steps+1)
}

// exp is within 7% of e^x for x from -50 to 50, and flat beyond: it writes x / ln 2 into a float's exponent.
func exp(x float32) float32 {
	return math.Float32frombits(uint32((max(-50, min(x, 50))/math.Ln2 + 127) * (1 << 23)))
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// ---- A shared grid: the tree search
//
// Each visit goes down to a position not seen before, by picks that have done
// well or that the model likes and are little tried, and evaluates it. There are
// no playouts. A position has one node, whatever order of picks or earlier turn
// led to it. Every value is a margin for the player to move.

const (
	jitter       = 0.1     // at most this share of a root prior comes from the seed
	maxNodes     = 160_000 // about a second of search; 92 MB with the edges, which garbage may double
	edgesPerNode = 32
)

// A setting is a number that steers the tree search.
type setting int

const (
	exploration      setting = iota // tiles; more makes the tree wider and shallower
	firstPlayUrgency                // tiles that an untried pick is taken to add to its node's value
	ownVisits                       // that a node's own evaluation counts for, against its replies'
	minimax                         // share of the best reply in a node's value, against the mean by visits
	caution                         // tiles off a root pick's value, over the square root of its visits
	settingCount
)

type node struct {
	key       uint64
	value     float32 // backed up
	visits    float32
	firstEdge int32
	edges     int16 // 0 until the second visit
	tried     int16 // these edges come first, then the likeliest of the rest
	own       evaluation
}

// A tree allocates on its first search only.
type tree struct {
	evaluator *evaluator
	proposer  *proposer
	model     *model
	dice      *rand.Rand

	nodes  []node
	index  []int32 // of a node, by its key; a new one takes the place of an old one
	edges  []edge
	latest *node // the root of the latest search
}

// search visits p at least once, and goes on until the budget is out, more than
// enough work is spent or the tree is full. It returns the best pick and its margin.
func (t *tree) search(p *position, enough int, allowed *budget) (pick tile, margin float32) {
	root := t.root(p, allowed)
	t.latest = root
	for t.visit(root, p, allowed); !allowed.out && t.hasRoom() && allowed.spent <= enough; {
		t.visit(root, p, allowed)
	}
	return t.bestPick(root, p.stage())
}

// root returns p's node, in the last turn's tree unless that is over half full.
func (t *tree) root(p *position, allowed *budget) *node {
	if t.nodes == nil {
		room := maxNodes
		if allowed.limit > 0 {
			room = min(room, allowed.limit) + pollEvery
		}
		t.nodes, t.index = make([]node, 0, room), make([]int32, room)
		t.edges = make([]edge, 0, room*edgesPerNode+4*maxTiles)
	}
	if 2*len(t.nodes) > cap(t.nodes) || 2*len(t.edges) > cap(t.edges) {
		t.nodes, t.edges = t.nodes[:0], t.edges[:0]
	}
	root := &t.nodes[t.find(p, allowed)]
	if root.edges == 0 {
		t.expand(root, p, allowed)
	}
	untried := t.edgesOf(root)[root.tried:]
	for i := range untried {
		untried[i].prior *= 1 - jitter*t.dice.Float32()
	}
	promote(untried)
	return root
}

// hasRoom is true while one more visit cannot outgrow the tree's memory.
func (t *tree) hasRoom() bool {
	return len(t.nodes) < cap(t.nodes) && len(t.edges)+maxTiles <= cap(t.edges)
}

// find returns the index of p's node, which it adds and evaluates if there is none.
func (t *tree) find(p *position, allowed *budget) int32 {
	key := p.hash + uint64(p.left)
	slot := &t.index[(key>>32)*uint64(len(t.index))>>32]
	if int(*slot) < len(t.nodes) && t.nodes[*slot].key == key {
		allowed.spend(1)
		return *slot
	}
	*slot = int32(len(t.nodes))
	own := t.evaluator.evaluate(p, allowed)
	t.nodes = append(t.nodes, node{key: key, value: own.value, visits: 1, own: own})
	return *slot
}

func (t *tree) expand(n *node, p *position, allowed *budget) {
	n.firstEdge = int32(len(t.edges))
	t.edges = t.proposer.propose(p, &n.own.threats, t.edges, allowed)
	n.edges = int16(len(t.edges) - int(n.firstEdge))
	promote(t.edgesOf(n))
}

func (t *tree) edgesOf(n *node) []edge { return t.edges[n.firstEdge:][:n.edges] }

// visit adds at most one node below n, the node of p, and updates the values on the way back.
func (t *tree) visit(n *node, p *position, allowed *budget) {
	if n.edges == 0 && p.left > 1 {
		t.expand(n, p, allowed)
	}
	if n.edges == 0 { // the value is final
		n.visits++
		allowed.spend(1)
		return
	}
	edges := t.edgesOf(n)
	next := t.mostUrgent(n, p.stage())
	e := &edges[next]
	p.play(e.tile)
	if next < int(n.tried) {
		t.visit(&t.nodes[e.child], p, allowed)
	} else {
		e.child = t.find(p, allowed)
		n.tried++
		promote(edges[n.tried:])
	}
	p.undo(e.tile)
	e.visits++
	t.backUp(n, p.stage())
}

// mostUrgent returns the index of the edge to follow, by the PUCT rule.
func (t *tree) mostUrgent(n *node, s stage) int {
	edges, curiosity := t.edgesOf(n), t.model.search[exploration][s]*sqrt(n.visits)
	best, most := 0, float32(-math.MaxFloat32)
	if n.tried < n.edges {
		best, most = int(n.tried), n.value+t.model.search[firstPlayUrgency][s]+curiosity*edges[n.tried].prior
	}
	for i, e := range edges[:n.tried] {
		if urgency := curiosity*e.prior/(1+e.visits) - t.nodes[e.child].value; urgency > most {
			best, most = i, urgency
		}
	}
	return best
}

// backUp averages the node's own evaluation with its replies, whose visits are as many as its own so far.
func (t *tree) backUp(n *node, s stage) {
	sum, best := float32(0), float32(-math.MaxFloat32)
	for _, e := range t.edgesOf(n)[:n.tried] {
		child := &t.nodes[e.child]
		sum -= child.value * e.visits
		best = max(best, -child.value)
	}
	sum += t.model.search[minimax][s] * (best*n.visits - sum)
	weight := t.model.search[ownVisits][s]
	n.value = (n.own.value*weight + sum) / (weight + n.visits)
	n.visits++
}

// bestPick goes by a lower confidence bound: few visits count against a pick.
func (t *tree) bestPick(root *node, s stage) (pick tile, margin float32) {
	most := float32(-math.MaxFloat32)
	for _, e := range t.edgesOf(root)[:root.tried] {
		child := &t.nodes[e.child]
		if bound := -child.value - t.model.search[caution][s]/sqrt(child.visits); bound > most {
			pick, margin, most = e.tile, -child.value, bound
		}
	}
	return pick, margin
}

// ---- A shared grid: the endgame solver
//
// Alpha-beta to the end of the round, starting from the tree's choice, which
// stands unless another pick is proved better. It searches the proposed picks
// first and then, for an exact result, every white tile.

const (
	solveFrom  = 5  // picks left; from more, it never finishes in a turn
	solveBatch = 12 // last picks scored before looking whether one is enough
	unbounded  = math.MaxInt16
)

// A breadth says which picks the solver tries.
type breadth int

const (
	proposedPicks breadth = iota
	everyPick
)

type endgame struct {
	walker    *walker
	evaluator *evaluator
	proposer  *proposer

	walk    *route
	killers [solveFrom + 1]tile   // by picks left: the pick that last refuted a line
	lists   [solveFrom + 1][]edge // by picks left
}

// solve improves on a guess at p's best pick for as long as the budget lasts.
func (e *endgame) solve(p *position, guess estimate, allowed *budget) estimate {
	for _, b := range [...]breadth{proposedPicks, everyPick} {
		e.killers[p.left] = guess.pick
		if best, found := e.alphaBeta(p, -unbounded, unbounded, b, allowed); found != noTile {
			guess.pick, guess.margin = found, float32(best)
		}
	}
	guess.exact = !allowed.out
	return guess
}

// alphaBeta returns the mover's best margin if that is between alpha and beta,
// or else a bound on it, and its pick. Once the budget is out, it returns the best
// of the picks that it has finished with, or noTile.
func (e *endgame) alphaBeta(p *position, alpha, beta int, b breadth, allowed *budget) (best int, pick tile) {
	if p.left == 1 {
		return e.lastPick(p, beta, allowed)
	}
	best = -unbounded
	try := func(t tile) (done bool) {
		if allowed.out {
			return true
		}
		p.play(t)
		reply, _ := e.alphaBeta(p, -beta, -max(alpha, best), b, allowed)
		p.undo(t)
		if -reply > best && !allowed.out {
			best, pick = -reply, t
		}
		return best >= beta || allowed.out
	}
	killer := e.killers[p.left]
	if p.grid.at(killer) == white && try(killer) {
		return best, pick
	}
	for edges := e.picksToTry(p, b, allowed); len(edges) > 0; edges = edges[1:] {
		if edges[0].prior > 0 {
			promote(edges)
		}
		if t := edges[0].tile; t != killer && try(t) {
			e.killers[p.left] = t
			break
		}
	}
	return best, pick
}

// picksToTry lists the proposed picks and, for everyPick, the other white tiles with a prior of 0.
func (e *endgame) picksToTry(p *position, b breadth, allowed *budget) []edge {
	own := e.evaluator.evaluate(p, allowed)
	edges := e.proposer.propose(p, &own.threats, e.lists[p.left], allowed)
	if b == everyPick {
		rest := p.grid
		for _, proposed := range edges {
			rest.toggle(proposed.tile, wall)
		}
		for t, end := tile(0), tile(4*e.walker.header.blocks()); t < end; t++ {
			if rest.at(t) == white {
				edges = append(edges, edge{tile: t})
			}
		}
	}
	return edges
}

// lastPick stops at a pick that reaches beta. Most of the time the killer or one
// of the first few forks does.
func (e *endgame) lastPick(p *position, beta int, allowed *budget) (best int, pick tile) {
	if killer := e.killers[1]; p.grid.at(killer) == white {
		p.play(killer)
		e.walker.trace(p, everyFork, e.walk)
		p.undo(killer)
		if allowed.spend(1); -e.walk.margin >= beta {
			return -e.walk.margin, killer
		}
	}
	e.walker.scoreForks(p, solveBatch, second, e.walk, allowed)
	for _, f := range e.walk.forks {
		if int(f.score) >= beta {
			e.killers[1] = f.tile
			return int(f.score), f.tile
		}
	}
	e.killers[1], best = e.walker.lastPick(p, e.walk, allowed)
	return best, e.killers[1]
}

// ---- A shared grid: the parts together

// An estimate is a pick, and the margin that it should end the round with.
type estimate struct {
	pick   tile
	margin float32
	exact  bool
}

// A searcher chooses the picks of one game.
type searcher struct {
	tree    *tree
	endgame *endgame
}

func newSearcher(h header, m *model, seed int64) *searcher {
	w := newWalker(h)
	ev := &evaluator{walker: w, model: m, walk: newRoute()}
	pr := &proposer{walker: w, model: m, walk: newRoute(), detour: newRoute(), found: make([]candidate, 0, maxTiles)}
	end := &endgame{walker: w, evaluator: ev, proposer: pr, walk: newRoute()}
	for i := range end.lists {
		end.lists[i] = make([]edge, 0, maxTiles)
	}
	return &searcher{&tree{evaluator: ev, proposer: pr, model: m, dice: rand.New(rand.NewSource(seed))}, end}
}

// choose returns the best pick that the budget finds for the mover, who must have a white tile.
func (s *searcher) choose(p *position, allowed *budget) estimate {
	switch {
	case p.left == 1:
		pick, margin := s.endgame.walker.lastPick(p, s.endgame.walk, allowed)
		return estimate{pick, float32(margin), true}
	case p.left <= solveFrom:
		// The tree gets about the work that solving will take.
		enough := [solveFrom + 1]int{2: 1_000, 3: 5_000, 4: 50_000, 5: 500_000}[p.left]
		pick, margin := s.tree.search(p, enough, allowed)
		return s.endgame.solve(p, estimate{pick: pick, margin: margin}, allowed)
	}
	pick, margin := s.tree.search(p, math.MaxInt, allowed)
	return estimate{pick: pick, margin: margin}
}

// ---- Tool: the review of a game
//
// A record is the header, then every pick in the order played, a line each, and
// may stop anywhere. A # starts a comment. Every release must go on reading that.
//
// A pick is held against the search's own by searching the position after each of
// the two alike. How far a value moves when the search's own pick is made shows
// its noise, and only a loss well above that counts as a mistake.

const (
	leastNoise   = 1.5 // tiles
	noiseSpreads = 3   // root mean squares of those moves that a mistake must exceed
	mostListed   = 3   // mistakes, or picks to play next
	plotRows     = 9
	plotColumns  = 64 // at most
)

// A side plays a whole game. A opens round one, and B round two.
type side int

const (
	sideA side = iota
	sideB
)

func (s side) String() string { return "AB"[s : s+1] }

func (s side) marginOfA(own float32) float32 { return own * float32(1-2*s) }

type record struct {
	header header
	picks  []tile
}

// turn tells of the pick with this index: its round and its number in that, both from 1, and whose it is.
func (r record) turn(index int) (round, number int, who side) {
	round, number = index/(2*r.header.picks), index%(2*r.header.picks)
	return round + 1, number + 1, side((round + number) % 2)
}

func readRecord(c *console) (r record, err error) {
	if c.comment = "#"; !c.next() && c.err == nil {
		return r, fmt.Errorf(`line %d: "": the input is empty: want a game's record`, c.number+1)
	} else if c.err != nil {
		return r, c.err
	}
	if r.header, err = readHeader(c); err != nil {
		return r, err
	}
	h := r.header
	kind, _ := h.guessKind(c.grid)
	var taken [2][2]grid // by round and side
	for c.next() {
		numbers, _ := integers(c.text)
		round, _, who := r.turn(len(r.picks))
		switch {
		case len(numbers) != 2:
			return r, c.fault("a pick is two integers, row and col")
		case round > 2:
			return r, c.fault(fmt.Sprintf("a pick too many: the game ended after %d", len(r.picks)))
		case !h.has(numbers[0], numbers[1]):
			return r, c.fault("the tile is off the grid")
		}
		t, grids := h.tile(numbers[0], numbers[1]), &taken[round-1]
		if grids[who].at(t) != white {
			return r, c.fault("the tile is already taken")
		} else if kind == sharedGrid && grids[1-who].at(t) != white {
			return r, c.fault("the tile is already taken; if each player had its own grid, pass -grid own")
		}
		grids[who].toggle(t, first)
		r.picks = append(r.picks, t)
	}
	return r, c.err
}

// A mistake is a pick that the search would not have made.
type mistake struct {
	index  int
	better tile
	loss   float32 // tiles
	exact  bool
}

type reviewer struct {
	console  *console
	progress io.Writer
	record   record
	searcher *searcher // nil on own grids
	planner  *planner  // of the latest search on own grids

	report    strings.Builder
	totals    [2]int // by side
	mistakes  []mistake
	surprises []float32 // how far each inexact value moved with the search's own pick
}

func review(c *console) error {
	c.prompt("a game's record: a header like 25 20 150, then a pick a line")
	if file, _ := c.log.(*os.File); isTerminal(file) {
		return reviewWith(c, file)
	}
	return reviewWith(c, io.Discard)
}

func reviewWith(c *console, progress io.Writer) error {
	game, err := readRecord(c)
	if err != nil {
		return err
	}
	r, h := &reviewer{console: c, progress: progress, record: game}, game.header
	kind, why := h.guessKind(c.grid)
	if kind == sharedGrid {
		r.searcher = newSearcher(h, &fitted, c.seed)
	}
	r.say("header %d %d %d; %s grid: %s", h.dim, h.picks, h.steps, kind, why)
	r.say("A margin is A's tiles less B's in that round, as the search expects it unless marked exact.")
	var next string
	for start := 0; start <= len(game.picks) && start < 4*h.picks; start += 2 * h.picks {
		next = r.round(start)
	}
	r.listMistakes()
	if a, b := r.totals[sideA], r.totals[sideB]; next == "" {
		r.say("total: A %d, B %d; %s", a, b, [...]string{"B wins", "draw", "A wins"}[1+max(-1, min(a-b, 1))])
	}
	fmt.Fprintf(progress, "\r%40s\r", "")
	_, err = io.WriteString(c.out, r.report.String()+next)
	return err
}

func (r *reviewer) say(format string, values ...any) { fmt.Fprintf(&r.report, format+"\n", values...) }

// judge searches p with a budget of its own. On an own grid p has one player's
// picks, and the margin is the tiles that the best plan ends with.
func (r *reviewer) judge(p position) estimate {
	h := r.record.header
	r.console.arrived = r.console.now()
	switch {
	case p.left == 0:
		after, _ := h.walk(p.grid)
		return estimate{margin: float32(after.count(first) - after.count(second)), exact: true}
	case r.searcher != nil:
		return r.searcher.choose(&p, r.console.budget())
	}
	r.planner = newPlanner(h)
	pick, gain, proof := r.planner.choose(&p.grid, p.left/2, r.console.budget())
	return estimate{pick, float32(h.picks + gain), proof != unproven}
}

// after returns p after a pick, what the search makes of that, and the margin of whoever picked.
func (r *reviewer) after(p position, pick tile) (position, estimate, float32) {
	if p.play(pick); r.searcher == nil {
		p.left-- // the opponent's pick lies on another grid
		outlook := r.judge(p)
		return p, outlook, outlook.margin
	}
	outlook := r.judge(p)
	return p, outlook, -outlook.margin
}

// round reports on the one that begins with the pick at start. If the record
// stops within it, round returns the line of what to pick next.
func (r *reviewer) round(start int) (next string) {
	h := r.record.header
	round, _, opener := r.record.turn(start)
	opening := r.judge(h.opening())
	// By side. On a shared grid both have the same.
	positions, outlooks := [2]position{h.opening(), h.opening()}, [2]estimate{opening, opening}
	var margins []float32
	r.say("\nRound %d, opened by %v", round, opener)
	for i := start; i < start+2*h.picks; i++ {
		_, number, who := r.record.turn(i)
		if i == len(r.record.picks) {
			r.plot(margins)
			if number > 1 { // the latest search may have been of another pick
				outlooks[who] = r.judge(positions[who])
			}
			return r.advice(who, positions[who], outlooks[who])
		}
		fmt.Fprintf(r.progress, "\rtoadant: pick %d of %d", i+1, len(r.record.picks))
		var margin float32
		var remark string
		positions[who], outlooks[who], margin, remark = r.weigh(i, positions[who], outlooks[who])
		if r.searcher != nil {
			positions[1-who], outlooks[1-who] = positions[who], outlooks[who]
		} else {
			margin -= outlooks[1-who].margin
		}
		margins = append(margins, who.marginOfA(margin))
		exact := outlooks[sideA].exact && outlooks[sideB].exact
		r.say("%4d  %v %-5s  margin %s%s", number, who, h.name(r.record.picks[i]), figure("%+", margins[number-1], exact), remark)
	}
	r.plot(margins)
	r.score(round, opener, &positions, opening)
	return ""
}

// figure writes a number of tiles; the verb is the start of a format.
func figure(verb string, tiles float32, exact bool) string {
	if exact {
		return fmt.Sprintf(verb+"d (exact)", int(tiles))
	}
	return fmt.Sprintf(verb+".1f", tiles)
}

// weigh is after for the record's pick at index, where the search's was best, with a remark if that was better.
func (r *reviewer) weigh(index int, p position, best estimate) (_ position, outlook estimate, margin float32, remark string) {
	played, outlook, margin := r.after(p, r.record.picks[index])
	otherOutlook, otherMargin := outlook, margin
	if best.exact {
		otherOutlook, otherMargin = best, best.margin
	} else {
		if best.pick != r.record.picks[index] {
			_, otherOutlook, otherMargin = r.after(p, best.pick)
		}
		r.surprises = append(r.surprises, otherMargin-best.margin)
	}
	m := mistake{index, best.pick, otherMargin - margin, outlook.exact && otherOutlook.exact}
	if m.loss >= 0.05 && best.pick != r.record.picks[index] {
		r.mistakes = append(r.mistakes, m)
		remark = fmt.Sprintf("; %s is better by %s", r.record.header.name(m.better), figure("%", m.loss, m.exact))
	}
	return played, outlook, margin, remark
}

// plot draws A's margin after each pick, or after every so many in a long round.
func (r *reviewer) plot(margins []float32) {
	if len(margins) == 0 {
		return
	}
	low, high, every := margins[0], margins[0], (len(margins)-1)/plotColumns+1
	for _, margin := range margins {
		low, high = min(low, margin), max(high, margin)
	}
	step := math.Max(1, math.Ceil(float64(high-low)/(plotRows-1))) // tiles a row
	level := func(margin float32) int { return int(math.Round(float64(margin) / step)) }
	r.say("")
	for row := level(high); row >= level(low); row-- {
		var marks []byte
		for i := (len(margins) - 1) % every; i < len(margins); i += every {
			if marks = append(marks, ' '); level(margins[i]) == row {
				marks[len(marks)-1] = '*'
			}
		}
		r.say("%+5d |%s", row*int(step), strings.TrimRight(string(marks), " "))
	}
	axis := " pick  "
	for number := (len(margins)-1)%every + 1; number <= len(margins); number += 10 * every {
		axis += fmt.Sprintf("%-10d", number)
	}
	r.say("%s", strings.TrimRight(axis, " "))
}

// score draws and counts a finished round. The plan is what the search made of its opening.
func (r *reviewer) score(round int, opener side, positions *[2]position, plan estimate) {
	h := r.record.header
	var tiles [2]int
	for who := sideA; who <= sideB; who++ {
		g, c := &positions[who].grid, first
		if r.searcher != nil && who != opener {
			c = second
		}
		after, stood := h.walk(*g)
		tiles[who] = after.count(c)
		r.totals[who] += tiles[who]
		if r.searcher == nil || who == sideA {
			var letters [3]byte
			letters[c], letters[c.other()] = "AB"[who], "BA"[who]
			r.say("\nBefore and after the walk; picks are capitals, and the ant's paint is small:")
			h.draw(&r.report, g, h.around(g, &stood), letters)
		}
	}
	r.say("round %d: A %d, B %d", round, tiles[sideA], tiles[sideB])
	if best := max(int(plan.margin), max(tiles[sideA], tiles[sideB])); r.searcher == nil {
		proof := unproven
		if plan.exact {
			proof = optimal
		}
		r.say("the best plan has %d tiles (%s): A is %d short, and B %d", best, proof, best-tiles[sideA], best-tiles[sideB])
	}
}

func (r *reviewer) listMistakes() {
	var squares float32
	for _, surprise := range r.surprises {
		squares += surprise * surprise / float32(len(r.surprises))
	}
	noise, listed := max(leastNoise, noiseSpreads*sqrt(squares)), 0
	sort.SliceStable(r.mistakes, func(i, j int) bool { return r.mistakes[i].loss > r.mistakes[j].loss })
	r.say("")
	for _, m := range r.mistakes {
		if listed < mostListed && (m.exact || m.loss > noise) {
			listed++
			h := r.record.header
			round, number, who := r.record.turn(m.index)
			r.say("costliest: round %d pick %d, %v %s, loses %s against %s",
				round, number, who, h.name(r.record.picks[m.index]), figure("%", m.loss, m.exact), h.name(m.better))
		}
	}
	if listed == 0 && len(r.record.picks) > 0 {
		r.say("No pick loses more than the search's noise of %.1f tiles.", noise)
	}
}

// advice is the line with the best pick and the runners-up of the latest search, which was of p.
func (r *reviewer) advice(who side, p position, best estimate) string {
	var others []estimate
	if r.searcher != nil {
		others = r.searcher.runnersUp(&p)
	} else {
		for _, t := range r.planner.plan { // its picks may come in any order
			others = append(others, estimate{t, best.margin, best.exact})
		}
	}
	var texts []string
	for i, o := range append([]estimate{best}, others...) {
		if i > 0 && (o.pick == best.pick || o.margin > best.margin || len(texts) == mostListed) {
			continue
		}
		outlook := figure("score %", o.margin, o.exact)
		if r.searcher != nil {
			outlook = figure("margin %+", who.marginOfA(o.margin), o.exact)
		}
		texts = append(texts, r.record.header.name(o.pick)+", "+outlook)
	}
	return fmt.Sprintf("next: %v %s\n", who, strings.Join(texts, "; or "))
}

// runnersUp lists the picks that the latest search, which was of p, has tried, the best founded first.
func (s *searcher) runnersUp(p *position) (picks []estimate) {
	if w, walk := s.endgame.walker, s.endgame.walk; p.left == 1 {
		w.scoreForks(p, everyFork, second, walk, &budget{})
		for _, f := range walk.forks {
			picks = append(picks, estimate{f.tile, float32(f.score), true})
		}
		sort.SliceStable(picks, func(i, j int) bool { return picks[i].margin > picks[j].margin })
		return picks
	}
	t := s.tree
	root := t.latest
	tried := append([]edge(nil), t.edgesOf(root)[:root.tried]...)
	sort.SliceStable(tried, func(i, j int) bool { return tried[i].visits > tried[j].visits })
	for _, e := range tried {
		picks = append(picks, estimate{e.tile, -t.nodes[e.child].value, p.left == 2})
	}
	return picks
}

// ---- Generated

// fitted is rewritten by the trainer in ant_test.go, which gives the commands.
// Each pair of columns has the first and the second player to move: in the
// opening, the middle game and the last picks.
var fitted = model{
	value: [valueFeatureCount][stages]float32{
		bias:        {0.11, 3.05, 0.83, 2.57, -0.88, 0.80},
		walkLength:  {0.77, 0.87, 0.77, 0.87, 0.07, 0.33},
		bestThreat:  {0.01, 0.14, 0.01, 0.14, -0.12, 0.49},
		secondBest:  {0.08, 0.09, 0.08, 0.09, 0.59, 0.12},
		nextThreats: {0.27, 0.17, 0.27, 0.17, 0.12, 0.08},
		meanThreat:  {0.01, -0.02, 0.01, -0.02, -0.02, 0.00},
		earlyThreat: {0.15, 0.08, 0.15, 0.08, 0.31, 0.09},
		firstLead:   {0.05, 0.01, 0.05, 0.01, -0.13, -0.14},
		earlyLead:   {1.44, 1.56, 1.44, 1.56, 0.45, 0.60},
		earlyStep:   {-1.06, -1.15, -1.06, -1.15, -0.27, -0.37},
		lastStep:    {0.11, 0.11, 0.11, 0.11, 0.21, 0.17},
	},
	prior: [pickFeatureCount][stages]float32{
		walkScore:    {0.29, 1.61, 0.78, 1.47, 1.00, 0.85},
		timedScore:   {0.14, -2.00, -0.45, -1.76, -0.37, -0.92},
		early:        {0.56, -0.99, -0.45, 1.72, -0.57, 2.09},
		veryEarly:    {-2.76, 7.51, -2.31, 4.66, -1.25, 2.07},
		amongFirst:   {0.47, 0.66, -0.36, -0.04, -0.04, 0.78},
		lead:         {-1.61, -0.69, -1.07, -0.37, 0.04, 0.15},
		timedLead:    {5.77, 3.49, 4.08, 2.24, 2.71, 1.17},
		antIsOurs:    {-0.34, -0.02, -0.03, -0.07, 0.05, 0.03},
		offWalk:      {-2.54, -1.55, -2.16, -0.75, -2.39, -0.43},
		isThreat:     {-0.85, -1.89, 0.38, -1.17, 1.14, -0.67},
		spoils:       {1.06, -2.07, 1.03, -1.58, 1.39, -0.45},
		spoilsAll:    {0.75, 1.13, 0.86, 0.64, 2.04, -0.51},
		spoilsEarly:  {4.60, -1.40, 4.97, -1.18, 4.14, 0.05},
		spoilsBest:   {0.42, 0.40, 0.70, 0.19, 1.36, -0.12},
		spoilsQuiet:  {2.03, -1.21, 0.22, -1.53, 2.96, -0.47},
		rerolls:      {-0.07, 0.45, -0.07, 0.55, -0.07, 0.49},
		rerollsQuiet: {0.01, 1.17, 0.01, 1.12, 0.01, 0.89},
	},
	search: [settingCount][stages]float32{
		exploration:      {4.77, 5.68, 4.77, 5.68, 4.77, 5.68},
		firstPlayUrgency: {0.43, 0.58, 0.43, 0.58, 0.43, 0.58},
		ownVisits:        {2.35, 8.09, 2.35, 8.09, 2.35, 8.09},
		minimax:          {0.27, 0.18, 0.27, 0.18, 0.27, 0.18},
		caution:          {8.38, 9.84, 8.38, 9.84, 8.38, 9.84},
	},
}
