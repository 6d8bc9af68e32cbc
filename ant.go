package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"
	"math/rand"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"sort"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"
)

// Langton's Ant, in the order that a turn flows:
//
//   - the protocol, the rules, a round, a player for each kind of grid, two that
//     hedge for when the kind is not known, and a belief about the opponent;
//   - for own grids, the planner;
//   - for a shared grid, choose and what it calls: the tree, the endgame solver and its
//     winning walks, history, the prior, the evaluation, the net and the fast walk;
//   - pictures of a grid;
//   - the review, which reads a game, judges its picks, reports, and sums up many games;
//   - the settings and the weights that the trainer made.
//
// The one-file bot leaves out each part whose heading begins with "Tool:". The
// other parts may use only what oneFileOpening in main.go stands in for.
//
// The game's own words:
//
//   - On own grids each player has a grid and an ant to itself. On a shared grid both pick on one.
//   - A pick is a white tile that a player colours before the ant walks. The
//     round's first player has the first pick, and its second player the last.
//   - A walk is all the ant's steps after the picks. A route is what was traced of one.
//   - A walk's gain is the tiles that it adds, on an own grid, to those picked.
//   - A margin is one player's tiles less the other's after the walk. It is the
//     mover's, the player who is to pick, unless a comment says whose.
//   - A fork is a white tile that the ant meets, or would meet in the two by two tiles
//     where its steps run out. No other pick can send the ant another way.
//   - A threat is a fork with the margin that the second player would have if
//     that were the last pick. Its walk is the one that the pick would cause.
//   - A spoiler is a white tile on a strong threat's walk: picking it undoes the threat.
//   - A reroll is a white tile on a weak threat's walk: picking it gives that
//     fork a new margin, as a throw of the dice would.
//   - A clincher is a last pick that gives the second player the margin that the endgame solver asks about.
//   - Partners are two tiles of which each is a clincher, once the second player has picked the other.
//   - A pass is one search of the endgame solver's, at one width.
//   - The lead at a tile is what the walk has added to the second player's margin by then.

// ---- Langton's Ant: the protocol

const (
	maxDim   = 60
	maxSteps = 2000

	weOpen    = -1 // as row and col: we open a round
	roundOver = -2 // as row and col: the round that we opened is over
)

type gridKind string

const (
	autoGrid   gridKind = "auto" // not known
	ownGrid    gridKind = "own"
	sharedGrid gridKind = "shared"
)

// An antGame is all that the lines so far have told.
type antGame struct {
	*console
	kind    gridKind // as far as the flag or the picks have settled it
	round   round    // with us to pick
	between bool     // a round has had our last pick, and the next has not begun
	player  player
	planner *planner // which outlasts a change of player
	memory  memory   // the tree's, kept from header to header
}

// playAnt reads the header from the current line on, then answers every turn.
func playAnt(c *console) error {
	h, err := readHeader(c)
	if err != nil {
		return err
	}
	g := &antGame{console: c, memory: c.newMemory()}
	g.begin(h)
	for c.next() {
		if err := g.takeLine(); err != nil {
			return err
		}
	}
	return c.err
}

// looksLikeHeader is true of a bad header too, so that it gets a header's message.
func looksLikeHeader(text string) bool {
	return strings.IndexAny(text, "(+-0123456789") == 0 || integers(text) != nil
}

// readHeader takes three integers from the current line on, however they are spread over lines.
// At a terminal a mistyped line may be followed by the right one, or by the whole header.
func readHeader(c *console) (header, error) {
	var values []int
	for {
		if c.typed && len(integers(c.text)) == 3 {
			values = nil
		}
		longer, cause := extendHeader(values, c.text)
		if cause != "" {
			if err := c.retry(cause); err != nil {
				return header{}, err
			}
			continue
		}
		values = longer
		if len(values) == 3 {
			return headerOf(values), nil
		}
		if !c.next() {
			return header{}, cutOffHeader(c)
		}
	}
}

// extendHeader adds a line's values to those so far, or says why it cannot.
func extendHeader(values []int, text string) (longer []int, cause string) {
	more := integers(text)
	longer = append(values, more...)
	if more == nil || len(longer) > 3 {
		return nil, "the header is three integers: dimension, picks and steps"
	}
	return longer, impossible(longer)
}

func cutOffHeader(c *console) error {
	return c.ending(c.fault("the header is cut off: want dimension, picks and steps"))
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

// begin starts a game, and forgets any earlier one.
func (g *antGame) begin(h header) {
	if g.verbose || pasted { // a replay from the site's editor keeps stderr, and has no other word of the header
		fmt.Fprintln(g.log, "header", h)
	}
	g.player = nil
	g.planner = newPlanner(h)
	runtime.GC() // left to itself, the collector lets the heap double first
	g.kind = g.grid
	g.player = g.newPlayer(h)
	g.round = round{header: h, seat: second}
}

func (g *antGame) newPlayer(h header) player {
	if g.kind == ownGrid {
		return ownPlayer{g.planner}
	}
	s := newSearcher(h, learnedModel(), g.seed, g.memory)
	if g.kind == sharedGrid {
		return sharedPlayer{s}
	}
	return newHedger(g.planner, s)
}

func (g *antGame) takeLine() error {
	numbers := integers(g.text)
	switch {
	case len(numbers) == 2:
		return g.answerTurn(numbers[0], numbers[1])
	case g.between && (len(numbers) == 1 || len(numbers) == 3):
		return g.takeHeaderAgain(numbers)
	}
	return g.mistake("a turn is two integers, row and col")
}

// takeHeaderAgain allows for one between rounds, since it is only an inference that the site sends none.
// Its values must be on one line or on a line each, or else it is taken for a mistyped turn.
func (g *antGame) takeHeaderAgain(values []int) error {
	const neither = "a turn is two integers, and %v is no new header either: %s"
	for len(values) < 3 && impossible(values) == "" {
		if !g.next() {
			return cutOffHeader(g.console)
		}
		more := integers(g.text)
		if len(more) != 1 {
			return g.mistake(fmt.Sprintf(neither, values, "this line is not its next value"))
		}
		values = append(values, more...)
	}
	if cause := impossible(values); cause != "" {
		return g.mistake(fmt.Sprintf(neither, values, cause))
	}
	h := headerOf(values)
	if h != g.round.header {
		g.warn("a new game begins, of the header " + h.String())
		g.begin(h)
	}
	g.round = round{header: h, seat: second}
	return nil
}

func (g *antGame) answerTurn(row, col int) error {
	h := g.round.header
	switch {
	case row == roundOver && col == roundOver:
		g.round = round{header: h, seat: second}
		g.between = true
		return g.answer("0 0") // wanted, but ignored
	case row == weOpen && col == weOpen:
		g.round = round{header: h, seat: first}
		return g.answerPick()
	case g.typed && g.round.over() && g.round.seat == first:
		return g.mistake("a round's opener is never sent its last pick, and -2 -2 comes next")
	case g.typed && g.round.over():
		return g.mistake("the round is over, and -1 -1 comes next")
	}
	cause := g.hear(row, col)
	if cause != "" && g.typed {
		return g.mistake(cause)
	}
	if cause != "" {
		g.warn(cause + "; ignoring it")
	}
	return g.answerPick()
}

// hear takes in the opponent's pick, or says why it cannot be one.
func (g *antGame) hear(row, col int) (cause string) {
	if !g.round.has(row, col) {
		return "the opponent's pick is off the grid"
	}
	t := g.round.tile(row, col)
	switch isOurs := contains(g.round.ours, t); {
	case contains(g.round.theirs, t):
		return "the opponent's pick is already taken"
	case isOurs && g.kind == sharedGrid:
		return "the opponent's pick is already taken, by us, which means own grids: pass -grid own"
	case isOurs && g.kind == autoGrid:
		g.explain(fmt.Sprintf("own grids: the opponent picked %d %d, which we hold", row, col))
		g.kind = ownGrid
		g.player = ownPlayer{g.planner}
	}
	g.round = g.round.turned().after(t)
	return ""
}

func (g *antGame) answerPick() error {
	h := g.round.header
	if g.round.over() {
		if p := g.round.position(g.kind); h.count(&p.grid, white) == 0 {
			return g.fault("the round is over and no white tile is left")
		}
		g.warn("this turn is past the round's last pick")
	}
	allowed := g.answerBudget()
	pick, outlook := g.player.choose(g.round, allowed)
	g.round = g.round.with(pick)
	g.between = g.round.over()
	took := g.clock.now().Sub(g.arrived).Round(10 * time.Microsecond)
	g.explain(fmt.Sprintf("pick %d of %d: %s, expecting %s; %s in %v",
		len(g.round.ours), h.picks, h.name(pick), outlook, counted(allowed.spent, "walk"), took))
	if g.verbose && len(g.round.ours) == h.picks {
		g.showEnding()
	}
	return g.answer(h.name(pick))
}

// ---- Langton's Ant: the rules

// A header is a league's grid dimension, picks for each player in a round, and steps of the walk.
type header struct{ dim, picks, steps int }

func headerOf(values []int) header { return header{dim: values[0], picks: values[1], steps: values[2]} }

func (h header) String() string { return fmt.Sprintf("%d/%d/%d", h.dim, h.picks, h.steps) }

const woodDim = 15 // of the statement's league, which has own grids

type colour uint8

const (
	white  colour = iota
	first         // the round's first player, whose colour the ant starts in
	second        // who has the last pick
	wall
)

// other is the opponent of a player.
func (c colour) other() colour { return c ^ (first | second) }

// index is 0 for the first player, and 1 for the second.
func (c colour) index() int { return int(c - first) }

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

// mark adds t to a grid that stands for the set of its coloured tiles.
func (g *grid) mark(t tile) { g[t.block()] |= t.paint(first) }

// corners is a set of a block's tiles: the low bit of each one's two.
type corners uint8

const allCorners corners = 0b01010101

func (b block) whiteCorners() corners { return allCorners &^ corners(b|b>>1) }

func contains(tiles []tile, t tile) bool {
	for _, other := range tiles {
		if other == t {
			return true
		}
	}
	return false
}

func (h header) stride() int { return h.dim/2 + 1 }
func (h header) blocks() int { return h.stride() * (h.stride() + 1) }

func (h header) has(row, col int) bool { return min(row, col) >= 0 && max(row, col) < h.dim }
func (h header) name(t tile) string    { return fmt.Sprint(h.rowCol(t)) }

// tile also takes the row or column of a wall next to the grid.
func (h header) tile(row, col int) tile {
	at := (row>>1+1)*h.stride() + col>>1
	return tile(4*at + 2*(row&1) + col&1)
}

func (h header) rowCol(t tile) (row, col int) {
	blockRow, blockCol := t.block()/h.stride()-1, t.block()%h.stride()
	return 2*blockRow + int(t/2%2), 2*blockCol + int(t%2)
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

func (h header) tilesOf(g *grid, c colour) (tiles []tile) {
	for t, end := tile(0), tile(4*h.blocks()); t < end; t++ {
		if g.at(t) == c {
			tiles = append(tiles, t)
		}
	}
	return tiles
}

func (h header) count(g *grid, c colour) (tiles int) {
	inEveryCorner := block(c) * block(allCorners)
	for _, b := range g[:h.blocks()] {
		tiles += bits.OnesCount8(uint8((b ^ inEveryCorner).whiteCorners()))
	}
	return tiles
}

// A position is a round in progress.
type position struct {
	grid   grid
	left   int    // picks to come, of both players
	margin int    // the first player's tiles less the second's, before the walk
	hash   uint64 // of the tiles, by Zobrist's method
	last   tile   // the latest pick, or noTile if that is not known
	limit  *limit // on one pick, or nil
}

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
	p.last = t
}

func (p *position) undo(t tile) {
	p.left++
	p.last = noTile
	p.grid.toggle(t, p.mover())
	p.margin -= p.mover().sign()
	p.hash ^= t.hash(p.mover())
}

// A limit narrows the choice of one pick to some tiles. The picks after it are free.
type limit struct {
	left  int // picks to come when it applies
	tiles []tile
	has   [maxTiles]bool
	hash  uint64
}

// limitedTo is p, where the mover must pick one of these white tiles. There must be one at least.
func (p position) limitedTo(tiles []tile) position {
	p.limit = &limit{left: p.left, tiles: tiles}
	for _, t := range tiles {
		p.limit.has[t] = true
		p.limit.hash += t.hash(wall)
	}
	return p
}

func (p *position) isLimited() bool { return p.limit != nil && p.limit.left == p.left }

// allows is true of a tile that the mover may pick.
func (p *position) allows(t tile) bool {
	return p.grid.at(t) == white && (!p.isLimited() || p.limit.has[t])
}

// key tells positions apart, but for a chance of one in 2^64.
func (p *position) key() uint64 {
	if p.isLimited() {
		return p.hash + uint64(p.left) + p.limit.hash
	}
	return p.hash + uint64(p.left)
}

// An ant is on a tile that it has yet to act on.
type ant struct {
	row, col int
	heading  int // quarter turns right from facing row - 1
	colour   colour
}

func (h header) newAnt() ant { return ant{row: h.dim / 2, col: h.dim / 2, colour: first} }

// step is the rule of the game: it returns the ant after its step from a tile of
// the given colour, and the colour that it leaves there.
func (a ant) step(on colour) (_ ant, leaves colour) {
	if on == white {
		leaves = a.colour
		a.heading = (a.heading + 1) & 3
	} else {
		a.colour = on
		a.heading = (a.heading - 1) & 3
	}
	a.row += [4]int{-1, 0, 1, 0}[a.heading]
	a.col += [4]int{0, 1, 0, -1}[a.heading]
	return a, leaves
}

// walk returns the grid at the end of a round, and one where only the tiles that the ant has acted on are coloured.
func (h header) walk(g grid) (after, stood grid) {
	a := h.newAnt()
	for n := 0; n < h.steps && h.has(a.row, a.col); n++ {
		t := h.tile(a.row, a.col)
		next, leaves := a.step(g.at(t))
		stood.mark(t)
		g.toggle(t, g.at(t)^leaves)
		a = next
	}
	return g, stood
}

// ---- Langton's Ant: a round, on either kind of grid

// A round is the picks so far, as the mover sees them.
type round struct {
	header
	seat         colour // the mover's
	ours, theirs []tile
}

// over is true once the mover has made its last pick.
func (r round) over() bool { return len(r.ours) >= r.picks }

// picksLeft is at least 1, so a turn past the round's end is played as another last pick.
func (r round) picksLeft() int { return max(1, r.picks-len(r.ours)) }

// with is r after a pick, still as the picker sees it. It shares no new pick with r.
func (r round) with(pick tile) round {
	r.ours = append(r.ours[:len(r.ours):len(r.ours)], pick)
	return r
}

// turned is r as the opponent sees it.
func (r round) turned() round {
	return round{header: r.header, seat: r.seat.other(), ours: r.theirs, theirs: r.ours}
}

func (r round) after(pick tile) round { return r.with(pick).turned() }

// position is the grid that the mover picks on. On an own grid its tiles have the ant's colour from either seat.
// One of unknown kind is taken as shared, since what is white there is white on both.
func (r round) position(kind gridKind) position {
	if kind == ownGrid {
		r.seat = first
		r.theirs = nil
	}
	p := position{grid: r.whiteGrid(), left: 2*r.picksLeft() - r.seat.index()}
	for _, t := range r.ours {
		p.put(t, r.seat)
	}
	for _, t := range r.theirs {
		p.put(t, r.seat.other())
		p.last = t
	}
	return p
}

func (h header) opening() position { return round{header: h, seat: first}.position(sharedGrid) }

// score is the mover's tiles if the ant walks now.
func (r round) score(kind gridKind) int {
	p := r.position(kind)
	after, _ := r.walk(p.grid)
	return r.count(&after, p.mover())
}

// ---- Langton's Ant: a player for each kind of grid

// A player makes our picks in the games of one header.
type player interface {
	// choose returns the mover's pick, and in words the result that it should lead to.
	choose(r round, allowed *budget) (pick tile, outlook string)
}

type ownPlayer struct{ planner *planner }

func (o ownPlayer) choose(r round, allowed *budget) (tile, string) {
	p := r.position(ownGrid)
	best := o.planner.choose(&p.grid, r.picksLeft(), allowed)
	return best.picks[0], best.outlook(r)
}

// outlook is for a plan of all the picks that the mover has left.
func (p plan) outlook(r round) string {
	return fmt.Sprintf("%s on an own grid (%s)", counted(len(r.ours)+len(p.picks)+p.gain, "tile"), p.proof)
}

type sharedPlayer struct{ searcher *searcher }

func (s sharedPlayer) choose(r round, allowed *budget) (tile, string) {
	p := r.position(sharedGrid)
	best := s.searcher.choose(&p, allowed)
	return best.pick, best.outlook()
}

func (e estimate) outlook() string {
	return figure("a margin of %+", e.margin, e.exact) + " on a shared grid"
}

// figure writes a number of tiles, after a format that lacks its verb.
func figure(format string, tiles float32, exact bool) string {
	if exact {
		return fmt.Sprintf(format+"d (exact)", int(tiles))
	}
	return fmt.Sprintf(format+".1f", tiles)
}

// ---- Langton's Ant: when the kind of grid is not known
//
// A pick of our tile proves own grids, but nothing proves a shared one. Until then we hedge: we keep
// off the opponent's tiles, and play both games at once. There is room for both, since a round's last
// picks decide a shared grid, whoever makes them, and a plan's last picks add little on an own one.
//
// Two players hedge, and each puts one of the games first. Both ask an ownGame what the own grid needs.

func newHedger(p *planner, s *searcher) player {
	if p.dim == woodDim {
		return newOwnFirst(p, s)
	}
	return newSharedFirst(p, s)
}

// An ownGame is the game as it stands if the grids are own.
type ownGame struct {
	ours, theirs *planner // of each player's grid
	effort       effort
	margins      [2]int // ours in each round that is over, by our seat, if the opponent's last pick was its best
}

// An effort has one part in so many of a turn's budget for each of an ownGame's searches.
type effort struct{ theirPlan, ourPlan, shorterPlan int }

func newOwnGame(ours *planner, e effort) *ownGame {
	return &ownGame{ours: ours, theirs: newPlanner(ours.header), effort: e}
}

// A goal is what we want of the own grid in this round: a gain, and a plan that has it.
type goal struct {
	plan plan
	gain int
}

// aim returns the shortest plan, of so many picks at most, that wins the own game with so many tiles
// to spare, even if the opponent plans perfectly from here. Failing that, it returns the best plan.
func (o *ownGame) aim(r round, picks, spare int, allowed *budget) goal {
	wanted := 1 + spare - o.margins[r.seat.other().index()] // margin in this round
	enough := o.theirBest(r, allowed.portion(o.effort.theirPlan)) + wanted - r.picks
	o.ours.reach(enough, request{grid: r.shyGrid(), picks: picks}, allowed.portion(o.effort.ourPlan))
	shortest := o.ours.shorten(enough, allowed.portion(o.effort.shorterPlan))
	return goal{plan: shortest, gain: min(enough, shortest.gain)}
}

// theirBest is the most that the opponent's own grid can score, as far as the budget finds.
func (o *ownGame) theirBest(r round, allowed *budget) int {
	r = r.turned()
	if r.over() {
		return r.score(ownGrid)
	}
	p := r.position(ownGrid)
	return r.picks + o.theirs.choose(&p.grid, r.picksLeft(), allowed).gain
}

// shyGrid is the mover's own grid, with the opponent's tiles in the second colour.
func (r round) shyGrid() grid {
	r.seat = first
	return r.position(sharedGrid).grid
}

// isPending is true while the plan needs a pick before the round's last, which is always searched.
func (g goal) isPending(r round) bool { return len(g.plan.needed()) > 0 && r.picksLeft() > 1 }

// keepers lists the picks, legal on both grids, after which our own grid's walk gains so much as it stands.
// For the gain of a goal that is not pending the list is never empty. It has the one tile that the plan still
// needs, or else a spare one. A plan with neither was shortened from a plan of one tile, which keeps the gain too.
func (r round) keepers(gain int, allowed *budget) (tiles []tile) {
	alone, together := r.position(ownGrid), r.position(sharedGrid)
	after, stood := r.walk(alone.grid)
	offTheWalk := r.count(&after, first) + 1
	for _, t := range r.tilesOf(&together.grid, white) {
		score := offTheWalk
		if stood.at(t) != white {
			picked := alone.grid
			picked.toggle(t, first)
			after, _ = r.walk(picked)
			score = r.count(&after, first)
			allowed.spend(1)
		}
		if score >= len(r.ours)+1+gain {
			tiles = append(tiles, t)
		}
	}
	return tiles
}

// endRound takes note of our last pick in r.
func (o *ownGame) endRound(r round, pick tile, allowed *budget) {
	o.margins[r.seat.index()] = r.with(pick).score(ownGrid) - o.theirBest(r, allowed)
}

// ---- Langton's Ant: hedging with the own game first
//
// This is for the statement's dimension. A round begins with the shortest plan that wins the own
// game, and goes on with the shared search, limited to the picks that keep the plan's score.

type ownFirst struct {
	own      *ownGame
	searcher *searcher
}

func newOwnFirst(p *planner, s *searcher) *ownFirst {
	return &ownFirst{own: newOwnGame(p, effort{theirPlan: 4, ourPlan: 2, shorterPlan: 16}), searcher: s}
}

func (o *ownFirst) choose(r round, allowed *budget) (tile, string) {
	goal := o.own.aim(r, r.picksLeft(), 0, allowed)
	if goal.isPending(r) {
		return goal.next(o.own.theirs.best), goal.outlook(r)
	}
	p := r.position(sharedGrid).limitedTo(r.keepers(goal.gain, allowed))
	best := o.searcher.choose(&p, allowed)
	if r.picksLeft() == 1 {
		o.own.endRound(r, best.pick, allowed)
	}
	return best.pick, best.outlook()
}

// next is a tile that the plan needs: one that the opponent's plan needs too, before it is gone, or else the first.
func (g goal) next(theirs plan) tile {
	for _, t := range theirs.needed() {
		if contains(g.plan.needed(), t) {
			return t
		}
	}
	return g.plan.needed()[0]
}

func (g goal) outlook(r round) string {
	if g.plan.proof != unproven && len(g.plan.picks) == r.picksLeft() {
		return g.plan.outlook(r)
	}
	return fmt.Sprintf("%s on an own grid, by a plan of %s",
		counted(r.picks+g.plan.gain, "tile"), counted(len(g.plan.needed()), "more pick"))
}

// ---- Langton's Ant: hedging with the shared game first
//
// This is for every other dimension. Each pick is searched freely, and then among the tiles that the
// own game wants. One of those is taken if the shared game can afford it, against the best replies.

const (
	// In tiles of the shared game.
	safeMargin    = 10 // a game between equals seldom swings so far
	slimMargin    = 5  // will do against an opponent that ignores our picks
	mostSacrifice = 3  // that a pick may give such an opponent at any margin; with 2 we lose far more own games

	// In tiles of the own game.
	cushion   = 10 // to win round one by, in case the plan gets too few picks in round two
	planSlack = 10 // that a pick may be short of the goal, if none that keeps it can be afforded

	// One part in so many.
	endingPart  = 3 // of our picks in a round, the last, for which no plan is made
	freePart    = 3 // of a turn's budget, for the free search
	limitedPart = 2 // of what is then left, for each limited one
)

type sharedFirst struct {
	own      *ownGame
	searcher *searcher
	belief   belief
	rounds   [2]standing // by our seat
	overall  float32     // our margin over both rounds, as the latest search saw it
}

// A standing is what we know of one round of the shared game. A round's opener never sees its last pick,
// so our margin assumes the opponent's best. Before the round it is what we would expect against an equal.
type standing struct {
	margin float32
	played bool
	heeded bool // the opponent seemed to heed our picks at the round's end
}

func newSharedFirst(p *planner, s *searcher) *sharedFirst {
	opening := p.opening()
	ofOpener := s.glance(&opening)
	return &sharedFirst{
		own:      newOwnGame(p, effort{theirPlan: 16, ourPlan: 12, shorterPlan: 16}),
		searcher: s,
		belief:   firstBelief,
		rounds:   [2]standing{{margin: ofOpener}, {margin: -ofOpener}},
	}
}

func (s *sharedFirst) choose(r round, allowed *budget) (tile, string) {
	s.belief = s.belief.after(r, s.searcher)
	best := s.search(r, allowed)
	s.overall = s.otherRound(r).margin + best.margin
	if r.picksLeft() == 1 {
		s.own.endRound(r, best.pick, allowed)
		s.rounds[r.seat.index()] = standing{margin: best.margin, played: true, heeded: s.belief > 0}
	}
	return best.pick, best.outlook()
}

func (s *sharedFirst) otherRound(r round) standing { return s.rounds[r.seat.other().index()] }

// isHeeded is true if the opponent seems to heed our picks. If it did at the
// end of the other round, it plays for a shared grid, however it opens this one.
func (s *sharedFirst) isHeeded(r round) bool { return s.belief > 0 || s.otherRound(r).heeded }

// search returns the best pick for the own game that the shared one can afford, or else the best for the shared one.
func (s *sharedFirst) search(r round, allowed *budget) estimate {
	p := r.position(sharedGrid)
	if s.isHeeded(r) && s.overall <= safeMargin { // a close game affords nothing
		return s.searcher.choose(&p, allowed).estimate
	}
	wishes := s.wishes(r, allowed)
	best := s.searcher.choose(&p, allowed.portion(freePart)).estimate
	for _, tiles := range wishes {
		if contains(tiles, best.pick) {
			break
		}
		limited := p.limitedTo(tiles)
		kept := s.searcher.choose(&limited, allowed.portion(limitedPart)).estimate
		if kept.margin >= s.affordable(r, best.margin) {
			return kept
		}
	}
	return best
}

// wishes lists the sets of picks that serve the own game, the better first. One has the plan's picks, or with
// none left those that keep the goal. The other has those that come near the goal, and is left out if it is
// empty, as it often is while the plan has far to go: a search cannot be limited to no pick.
func (s *sharedFirst) wishes(r round, allowed *budget) (sets [][]tile) {
	spare := cushion
	if s.otherRound(r).played {
		spare = 0
	}
	goal := s.own.aim(r, s.picksForPlan(r), spare, allowed)
	if goal.isPending(r) {
		sets = append(sets, goal.plan.needed())
	} else {
		sets = append(sets, r.keepers(goal.gain, allowed))
	}
	if near := r.keepers(goal.gain-planSlack, allowed); len(near) > 0 {
		sets = append(sets, near)
	}
	return sets
}

// picksForPlan leaves the round's ending to the shared search, or with a safe margin only its last pick.
func (s *sharedFirst) picksForPlan(r round) int {
	ending := r.picks / endingPart
	if s.overall > safeMargin {
		ending = min(ending, 1)
	}
	return max(1, r.picksLeft()-ending)
}

// affordable is the least margin that we take in this round of the shared game, where best is to be had.
func (s *sharedFirst) affordable(r round, best float32) float32 {
	other := s.otherRound(r)
	switch {
	case other.played && r.picksLeft() == 1: // the game's last pick, whose result is known
		return min(best, 1-other.margin)
	case s.isHeeded(r):
		return min(best, safeMargin-other.margin)
	}
	return min(best-mostSacrifice, slimMargin-other.margin)
}

// ---- Langton's Ant: whether the opponent heeds our picks

// A belief is the logarithm of the odds that it does.
type belief float32

const (
	// We begin by believing that it does. If we wrongly believed that it does not, we would
	// open for an own grid, and each such pick costs about a tile of a close shared game.
	firstBelief = 1.5
	firmest     = 4 // that the belief gets either way, so that a few picks can overturn it

	// An opponent that ignores our picks is taken to choose at random among usualArea tiles around
	// the centre. One that heeds them is taken to do so too, but only in randomShare of its picks.
	usualArea   = 150
	randomShare = 0.1
)

// after weighs the pick that the opponent has just made, if any, by Bayes' rule. One that heeds our picks is taken
// to choose as our prior would half the time, and otherwise any fork of the shared walk. No later search is changed.
func (b belief) after(now round, s *searcher) belief {
	if len(now.theirs) == 0 || len(now.theirs) != len(now.ours)+now.seat.index() {
		return b
	}
	before := now.turned()
	pick := before.ours[len(before.ours)-1]
	before.ours = before.ours[:len(before.ours)-1]
	p := before.position(sharedGrid)

	var byPrior, byFork float32
	for _, e := range s.proposed(&p) {
		if e.tile == pick {
			byPrior = e.prior
		}
	}
	if forks := s.forks(&p); contains(forks, pick) {
		byFork = 1 / float32(len(forks))
	}
	ratio := randomShare + (1-randomShare)*(byPrior+byFork)/2*usualArea
	return max(-firmest, min(b+belief(math.Log(float64(ratio))), firmest))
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
	pickWorth    = 2       // tiles of gain that an unused pick counts for; with more, drafts never use their picks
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

func (d *draft) pick(t tile) {
	d.grid.toggle(t, first)
	d.picked = append(d.picked, t)
	d.picks--
	d.undecided--
}

// step takes the ant on from t, which is white from now on if it was undecided.
func (d *draft) step(t tile) {
	if d.grid.at(t) == white {
		d.grid.toggle(t, decidedWhite)
		d.undecided--
	}
	on := d.grid.at(t) &^ decidedWhite // white or first
	d.ant, _ = d.ant.step(on)
	d.gain += 1 - 2*on.sign()            // a step on white gains one, and on colour loses one
	d.grid.toggle(t, first^decidedWhite) // each of the two becomes the other
}

// A proof says how good a plan is known to be.
type proof string

const (
	unproven        proof = "not proven optimal"
	optimal         proof = "proven optimal"
	optimalFromHere proof = "proven optimal given the picks so far" // which may have ruled a better plan out
	optimalIfShy    proof = "proven optimal only of plans that keep off the opponent's tiles"
)

// A plan is the picks that are left, and what the walk will gain after them.
type plan struct {
	picks []tile // in the order met, then the spare ones, which the ant never meets
	spare int
	gain  int
	proof proof
}

func (p plan) needed() []tile { return p.picks[:len(p.picks)-p.spare] }

// A planner keeps its plan from turn to turn while that holds, and improves it until it is proven.
type planner struct {
	header
	best     plan
	asked    request // that it answers
	ceilings ceilings
	beam     []draft // those beyond its length lend their storage to new ones
}

// A request is for so many picks on a grid. Its tiles of the second colour are white to the ant, but cannot be picked.
type request struct {
	grid  grid
	picks int
}

const noGain, anyGain = math.MinInt, math.MaxInt

func newPlanner(h header) *planner {
	return &planner{header: h, best: plan{gain: noGain}, ceilings: ceilings{bySteps: []int{0, 1}}}
}

// choose returns the plan with the most gain that the budget finds, for a request of this grid and these picks.
func (p *planner) choose(g *grid, picks int, allowed *budget) plan {
	return p.reach(anyGain, request{grid: *g, picks: picks}, allowed)
}

// reach is like choose, but stops looking once a plan gains enough.
func (p *planner) reach(enough int, asked request, allowed *budget) plan {
	if !p.keep(asked) {
		p.best = plan{gain: noGain, proof: unproven}
		p.sweep(asked, 1, &budget{}) // too narrow to be late, and now there is a plan
	}
	p.asked = asked
	p.improve(enough, asked, allowed)
	return p.best
}

// shorten follows reach. It returns the plan that needs the fewest picks, of those found that gain enough.
func (p *planner) shorten(enough int, allowed *budget) plan {
	for p.best.gain >= enough && len(p.best.needed()) > 0 {
		longer := p.best
		p.best = plan{gain: enough - 1, proof: unproven} // a bar for the drafts to clear
		p.improve(enough, request{grid: p.asked.grid, picks: len(longer.needed()) - 1}, allowed)
		if p.best.gain < enough {
			p.best = longer
			break
		}
		p.best.proof = unproven // it held only for so few picks
	}
	return p.best
}

// improve widens the beam until the plan gains enough or is proven, or the budget is out.
func (p *planner) improve(enough int, asked request, allowed *budget) {
	for width := widening; width <= maxWidth; width *= widening {
		if p.best.gain >= enough || p.best.proof != unproven || allowed.out {
			return
		}
		p.ceilings.raise(p.steps, ceilingFuel*width*p.steps, allowed)
		if p.sweep(asked, width, allowed) {
			p.best.proof = p.proofFor(&asked.grid)
		}
	}
}

// proofFor is what a complete sweep of g proves.
func (p *planner) proofFor(g *grid) proof {
	switch {
	case p.count(g, second) > 0:
		return optimalIfShy
	case p.count(g, first) > 0:
		return optimalFromHere
	}
	return optimal
}

// keep takes out of the plan the picks that have been made, and reports whether the rest still gain as much.
// They do not if they are another round's, or if a pick of either player has spoilt them.
func (p *planner) keep(asked request) bool {
	d := p.newDraft(asked)
	for _, t := range p.best.needed() {
		if d.grid.at(t) == white {
			d.pick(t)
		}
	}
	for n := 0; n < p.steps && p.has(d.ant.row, d.ant.col); n++ {
		d.step(p.tile(d.ant.row, d.ant.col))
	}
	if d.picks < 0 || d.picks > d.undecided || d.gain != p.best.gain {
		return false
	}
	p.adopt(d)
	if !p.narrows(asked, p.asked) {
		p.best.proof = unproven
	}
	return true
}

// narrows is true if every plan for now is also one for before, so that what was proven then still holds.
func (p *planner) narrows(now, before request) bool {
	for i := range before.grid {
		if before.grid[i]&^now.grid[i] != 0 { // a tile is free again
			return false
		}
	}
	return p.count(&now.grid, first)+now.picks == p.count(&before.grid, first)+before.picks
}

func (p *planner) newDraft(asked request) *draft {
	return &draft{grid: &asked.grid, ant: p.newAnt(), picks: asked.picks, undecided: p.count(&asked.grid, white)}
}

// sweep is one beam search for a plan that gains more than the best so far, which it replaces.
// It reports whether it has tried all that could: then no plan beats the best.
func (p *planner) sweep(asked request, width int, allowed *budget) (complete bool) {
	p.clear(2 * width)
	p.branch(p.newDraft(asked))
	complete = true
	unpaid := 0 // steps of drafts that the budget has not heard of
	for step := 0; len(p.beam) > 0 && !allowed.out; step++ {
		p.advance(p.steps - step)
		if len(p.beam) > width {
			p.narrow(width)
			complete = false
		}
		unpaid += len(p.beam)
		allowed.spend(unpaid / stepsPerWalk)
		unpaid %= stepsPerWalk
	}
	return complete && !allowed.out
}

// advance takes each draft one step on, and where it meets an undecided tile both ways.
func (p *planner) advance(stepsLeft int) {
	most := p.ceilings.mostGain(stepsLeft)
	for i := len(p.beam) - 1; i >= 0; i-- { // backwards, as branch and drop work at the end
		d := &p.beam[i]
		t := p.tile(d.ant.row, d.ant.col)
		switch on := d.grid.at(t); {
		case d.gain+most <= p.best.gain:
			p.drop(i)
		case stepsLeft == 0 || on == wall:
			if d.gain > p.best.gain {
				p.adopt(d)
			}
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
}

// adopt makes a finished draft the plan. The spare picks come last, so a better plan can still use them.
func (p *planner) adopt(d *draft) {
	needed := append([]tile(nil), d.picked...)
	spare := p.tilesOf(d.grid, white)[:d.picks]
	p.best.picks = append(needed, spare...)
	p.best.spare = len(spare)
	p.best.gain = d.gain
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
	grid, picked := twin.grid, twin.picked // the storage that it keeps
	*twin = *d
	twin.grid = grid
	twin.picked = append(picked[:0], d.picked...)
	copy(grid[:p.blocks()], d.grid[:])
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
	worst, room := 0, width // the largest shortfall that is kept, and the room for drafts of it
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

const planeSide = maxCeiling + 3 // enough, since the ant moves along each axis only at every other step

// raise proves ceilings up to the given steps, for as long as the fuel lasts.
func (c *ceilings) raise(steps, fuel int, allowed *budget) {
	const middle, up, right = planeSide * planeSide / 2, -planeSide, 1
	c.fuel = fuel
	c.budget = allowed
	for n := len(c.bySteps); n <= min(steps, maxCeiling); n++ {
		gain := c.bySteps[n-1]
		if c.reaches(middle, up, right, n, gain+1) {
			gain++
		} else if c.fuel < 0 {
			return
		}
		c.bySteps = append(c.bySteps, gain)
	}
}

// reaches reports whether an ant can gain target in the given steps, when the undecided tiles are as it
// likes. Ahead and right are offsets in the plane. False means nothing once the fuel is below 0.
func (c *ceilings) reaches(at, ahead, right, steps, target int) (found bool) {
	c.burn()
	if steps == 0 {
		return target <= 0
	}
	if c.fuel < 0 {
		return false
	}
	was, most := c.plane[at], c.bySteps[steps-1]
	if was != first && target-1 <= most { // it finds the tile white
		c.plane[at] = first
		found = c.reaches(at+right, right, -ahead, steps-1, target-1)
	}
	if !found && was != decidedWhite && target+1 <= most { // it finds the tile coloured
		c.plane[at] = decidedWhite
		found = c.reaches(at-right, -right, ahead, steps-1, target+1)
	}
	c.plane[at] = was
	return found
}

// burn takes one step's fuel, and all of it once the budget is out.
func (c *ceilings) burn() {
	c.fuel--
	if c.fuel%stepsPerWalk != 0 {
		return
	}
	c.budget.spend(1)
	if c.budget.out {
		c.fuel = -1
	}
}

// mostGain bounds any walk, by cutting it into pieces whose ceilings are known.
func (c *ceilings) mostGain(steps int) int {
	known := len(c.bySteps) - 1
	return steps/known*c.bySteps[known] + c.bySteps[steps%known]
}

// ---- A shared grid: choosing a pick

// An estimate is a pick, and the margin that it should end the round with.
type estimate struct {
	pick   tile
	margin float32
	exact  bool
}

// A finding is what a search returns. Its root holds until the next search, and
// is nil for a round's last pick, which needs no tree.
type finding struct {
	estimate
	root *node
}

// A searcher chooses the picks of one game. It owns every part, and lends each what it needs of the others.
type searcher struct {
	histories histories
	walker    *walker
	evaluator *evaluator
	proposer  *proposer
	tree      *tree
	endgame   *endgame
	turn      uint64 // the key of the position last chosen in, without its limit
}

func newSearcher(h header, m model, seed int64, room memory) *searcher {
	s := &searcher{walker: newWalker(h)}
	s.evaluator = newEvaluator(s.walker, m.net, &s.histories)
	s.proposer = newProposer(s.walker, m.net, &s.histories)
	s.tree = &tree{
		evaluator: s.evaluator,
		proposer:  s.proposer,
		histories: &s.histories,
		settings:  m.settings,
		dice:      rand.New(rand.NewSource(seed)),
		memory:    room,
	}
	s.endgame = &endgame{walker: s.walker, tree: s.tree, wins: &winningWalks{tiles: 4 * h.blocks()}}
	return s
}

// choose returns the best pick that the budget finds, of those that p allows, with the mover's margin
// against the best replies. The mover must have a white tile. It leaves p's tiles as they were.
func (s *searcher) choose(p *position, allowed *budget) finding {
	if p.left == 1 {
		pick, margin := s.walker.lastPick(p, allowed)
		return finding{estimate: estimate{pick: pick, margin: float32(margin), exact: true}}
	}
	s.turnTo(*p, allowed)
	if p.left > solveFrom {
		return s.tree.search(p, math.MaxInt, allowed)
	}
	best := s.endgame.solve(p, allowed)
	root := s.tree.search(p, 0, allowed).root // anew, as the solver's searches may have emptied the tree
	return finding{estimate: best, root: root}
}

// turnTo prunes the tree to p and fades the history, unless the latest search was of p too, under whatever limit.
func (s *searcher) turnTo(p position, allowed *budget) {
	p.limit = nil
	if s.turn == p.key() {
		return
	}
	s.turn = p.key()
	s.tree.prune(&p, allowed)
	for i := range s.histories {
		s.histories[i].fade(s.walker.header.blocks())
	}
}

// glance is the margin that p's mover can expect, without a search.
func (s *searcher) glance(p *position) float32 { return s.evaluator.evaluate(p, &budget{}).value }

// forks lists the tiles of all p's forks.
func (s *searcher) forks(p *position) []tile { return s.walker.trace(p, everyFork).tiles() }

// proposed is every pick that a search would try in p, the likeliest first.
func (s *searcher) proposed(p *position) []edge {
	static := s.evaluator.evaluate(p, &budget{})
	edges, _ := s.proposer.propose(p, &static, maxTiles, nil, &budget{})
	return edges
}

// A model is what makes one player unlike another.
type model struct {
	net      *net
	settings settings
}

func newModel(w *weights, s settings) model { return model{net: newNet(w, s), settings: s} }

func learnedModel() model { return newModel(decodeWeights(learnedWeights), learnedSettings()) }

// settings are what the results of games decide, since what predicts best does not play best.
type settings struct {
	exploration float32 // tiles; more makes the tree wider and shallower
	caution     float32 // tiles off a root pick's value, over the square root of its visits

	// The bonus to the net's value with lateLeft, middleLeft, and openingLeft or more picks left.
	lateBonus, middleBonus, openingBonus bonus

	// Factors on the net's weights: of the centre's tiles, of the forks' leads, and of their steps.
	centreFactor, leadFactor, stepFactor float32

	// Factors on the prior's weights: of all clues, of history, of a fork's score, and of a threat's walk.
	sharpness, historyFactor, scoreFactor, walkFactor float32

	// Added to the prior's logit: of a tile near the latest pick, a fork, one of the first forks, and a threat.
	nearLift, forkLift, firstForkLift, threatLift float32
}

// ---- A shared grid: the tree search
//
// Each visit goes down to a position not seen before, by picks that have done well or that the prior likes
// and are little tried, and evaluates it: PUCT without playouts. A position shares its node with other orders
// of its picks and with earlier turns, unless the index has lost it, as it seldom does.
// Every value is a margin for the player to move.

const (
	jitter       = 0.1        // at most this share of a root prior comes from the seed
	maxNodes     = 350_000    // some seconds of search, in about 110 MB with the edges
	mostWork     = 10_000_000 // about what fills them
	maxVisits    = 1<<24 - 1  // a float32 counts no further
	edgesPerNode = 10
	firstEdges   = 10  // most nodes never try more
	moreEdges    = 4   // factor by which they grow when all are tried
	refreshFrom  = 32  // visits; then and at each doubling a node's priors take in what history has learned since
	wellTried    = 16  // visits of an edge from which it gets them in streaks
	streak       = 4   // visits in a row, which spare a look at all the other edges
	staticVisits = 2   // that a node's static evaluation counts for, against its replies'
	untriedLoss  = 0.3 // tiles off a node's value, for an edge that has none of its own

	// On the clock, a tree has room for one node in each timePerNode of a turn. Even a machine faster
	// than ours then fills at most half of it in a turn. Its index has slotsPerNode for each node, so that
	// few collide. At fixed work a tree stays mostly empty, and there one slot for each is enough.
	timePerNode  = 2 * time.Microsecond
	slotsPerNode = 8
)

// An edge is a pick worth trying. The tree keeps count in it too.
type edge struct {
	prior, visits float32
	value         float32 // the child's for the mover, as of the edge's last visit
	child         int32
	tile          tile
}

type node struct {
	key       uint64
	value     float32 // backed up
	visits    float32
	firstEdge int32
	edges     int16 // those tried, then the rest in the order of their priors; 0 until the second visit
	tried     int16
	latest    int16 // the edge of its last visit
	complete  bool  // no more edges are to be had
	static    evaluation
}

// A memory is all that a tree allocates. It serves one tree at a time.
type memory struct {
	nodes []node
	index []int32 // of a node, by its key; a new one takes the place of an old one
	edges []edge
}

// newMemory has room for so many nodes, up to maxNodes. A node takes one walk at least.
func newMemory(nodes int) memory {
	const spareEdges = 6 * maxTiles // for a few nodes with every tile
	room := min(nodes, maxNodes) + pollEvery
	return memory{
		nodes: make([]node, 0, room),
		index: make([]int32, room),
		edges: make([]edge, 0, room*edgesPerNode+spareEdges),
	}
}

// newMemory has room for the searches that the flags ask for.
func (opts options) newMemory() memory {
	if opts.work > 0 {
		return newMemory(opts.work)
	}
	m := newMemory(int(min(opts.time/timePerNode, maxNodes)))
	m.index = make([]int32, slotsPerNode*cap(m.nodes))
	return m
}

func (m *memory) edgesOf(n *node) []edge { return m.edges[n.firstEdge:][:n.edges] }

// slot is a key's place in the index.
func (m *memory) slot(key uint64) *int32 { return &m.index[(key>>32)*uint64(len(m.index))>>32] }

// adopt moves a node of another memory to m, with all below it, and returns its new index.
// The old node is left with no visits, and that index for its key, as other edges may lead to it.
func (m *memory) adopt(from *memory, old int32) int32 {
	n := from.nodes[old]
	if n.visits == 0 {
		return int32(n.key)
	}
	at, edges := int32(len(m.nodes)), from.edgesOf(&n)
	from.nodes[old] = node{key: uint64(at)}
	*m.slot(n.key) = at
	n.firstEdge = int32(len(m.edges))
	m.nodes = append(m.nodes, n)
	m.edges = append(m.edges, edges...)
	for i, e := range edges[:n.tried] {
		m.edgesOf(&n)[i].child = m.adopt(from, e.child)
	}
	return at
}

type tree struct {
	evaluator *evaluator
	proposer  *proposer
	histories *histories
	settings  settings
	dice      *rand.Rand

	memory
	visits int // since it was last empty
}

// search returns the best pick of p, which has two picks left or more. It visits p at least once, and goes on until
// the budget is out or has spent more than enough, or the tree is full. Nodes of earlier searches may be gone after it.
func (t *tree) search(p *position, enough int, allowed *budget) finding {
	root := t.root(p, allowed)
	for {
		t.visits++
		t.visit(root, p, allowed)
		if allowed.out || allowed.spent > enough || !t.hasRoom() {
			return finding{estimate: t.bestPick(root), root: root}
		}
	}
}

// root returns p's node with all its edges. It first empties the tree if that is crowded.
func (t *tree) root(p *position, allowed *budget) *node {
	if t.isCrowded() {
		t.clear()
	}
	at := t.find(p, allowed)
	root := &t.nodes[at]
	if !root.complete {
		t.expand(root, p, maxTiles, allowed)
	}
	edges := t.edgesOf(root)
	for i := range edges {
		edges[i].prior *= 1 - jitter*t.dice.Float32()
	}
	return root
}

// isCrowded is true of a tree that is over half full, and so may not last another turn.
func (t *tree) isCrowded() bool {
	return 2*len(t.nodes) > cap(t.nodes) || 2*len(t.edges) > cap(t.edges) || 2*t.visits > maxVisits
}

// prune drops all but p's node and those below it, so that a turn seldom finds the tree crowded and has to begin
// anew. It moves them to the free end, which has room unless the tree is crowded already, and then to the start.
func (t *tree) prune(p *position, allowed *budget) {
	if t.isCrowded() {
		return
	}
	at := t.find(p, allowed)
	kept := memory{nodes: t.nodes[len(t.nodes):], index: t.index, edges: t.edges[len(t.edges):]}
	kept.adopt(&t.memory, at)
	t.nodes = append(t.nodes[:0], kept.nodes...)
	t.edges = append(t.edges[:0], kept.edges...)
}

func (t *tree) clear() {
	t.nodes = t.nodes[:0]
	t.edges = t.edges[:0]
	t.visits = 0
}

// hasRoom is true while one more visit cannot outgrow the tree's memory or its counts.
func (t *tree) hasRoom() bool {
	return len(t.nodes) < cap(t.nodes) && len(t.edges)+2*maxTiles <= cap(t.edges) && t.visits < maxVisits
}

// find returns the index of p's node, which it adds and evaluates if there is none.
func (t *tree) find(p *position, allowed *budget) int32 {
	key := p.key()
	slot := t.slot(key)
	if int(*slot) < len(t.nodes) && t.nodes[*slot].key == key {
		allowed.spend(1)
		return *slot
	}
	*slot = int32(len(t.nodes))
	static := t.evaluator.evaluate(p, allowed)
	t.nodes = append(t.nodes, node{key: key, value: static.value, visits: 1, complete: p.left == 1, static: static})
	return *slot
}

// expand gives n its likeliest picks, up to most, in a new place. Their order may have
// changed with the history, so those that it has tried are matched by tile, and stay first.
func (t *tree) expand(n *node, p *position, most int, allowed *budget) {
	start := len(t.edges)
	t.edges = append(t.edges, t.edgesOf(n)[:n.tried]...)
	tried := t.edges[start:]
	room := tried[len(tried):] // that t.edges grows into, never ahead of the loop below
	proposed, all := t.proposer.propose(p, &n.static, most, room, allowed)
	for _, e := range proposed {
		if old := edgeTo(e.tile, tried); old != nil {
			old.prior = e.prior
		} else {
			t.edges = append(t.edges, e)
		}
	}
	n.firstEdge = int32(start)
	n.edges = int16(len(t.edges) - start)
	n.complete = all <= most
}

// edgeTo is nil if no edge is to that tile.
func edgeTo(t tile, edges []edge) *edge {
	for i := range edges {
		if edges[i].tile == t {
			return &edges[i]
		}
	}
	return nil
}

// visit adds at most one node below n, the node of p, and updates the values on the way back.
func (t *tree) visit(n *node, p *position, allowed *budget) {
	switch visits := uint(n.visits); {
	case n.tried == n.edges && !n.complete && t.hasRoom():
		t.expand(n, p, max(firstEdges, moreEdges*int(n.edges)), allowed)
	case visits >= refreshFrom && isPowerOfTwo(visits) && n.edges > 0 && t.hasRoom():
		t.expand(n, p, int(n.edges), allowed)
	}
	if n.edges == 0 { // the value is final
		n.visits++
		allowed.spend(1)
		return
	}
	t.descend(n, p, allowed)
}

func isPowerOfTwo(n uint) bool { return n&(n-1) == 0 }

// descend is the rest of a visit, by way of one of n's edges.
func (t *tree) descend(n *node, p *position, allowed *budget) {
	n.latest = t.mostUrgent(n)
	e := &t.edgesOf(n)[n.latest]
	p.play(e.tile)
	if e.visits > 0 {
		t.visit(&t.nodes[e.child], p, allowed)
	} else {
		e.child = t.find(p, allowed)
		n.tried++
	}
	p.undo(e.tile)
	t.backUp(n, e, t.histories.of(p.mover()))
}

// backUp counts a visit to n by way of e. A node's value is the mean of its static evaluation and its replies'
// latest values, each as often as it was visited. History hears of visits 1, 2, 4 and so on, each with more weight.
func (t *tree) backUp(n *node, e *edge, past *history) {
	value := -t.nodes[e.child].value
	if visits := uint(e.visits) + 1; isPowerOfTwo(visits) {
		past.note(e.tile, value-n.value, float32(bits.Len(visits)))
	}
	n.value += (value - n.value + e.visits*(value-e.value)) / (staticVisits + n.visits)
	n.visits++
	e.visits++
	e.value = value
	if visits := uint(n.visits); isPowerOfTwo(visits) {
		replies := n.value + (n.value-n.static.value)*staticVisits/(n.visits-1)
		past.correct(&n.static, replies, float32(bits.Len(visits)))
	}
}

// mostUrgent returns the index of the edge to take, by the PUCT rule.
func (t *tree) mostUrgent(n *node) int16 {
	edges := t.edgesOf(n)
	if visits := int(edges[n.latest].visits); visits >= wellTried && visits%streak != 0 {
		return n.latest
	}
	curiosity := t.settings.exploration * sqrt(n.visits)
	var most urgency
	if n.tried < n.edges {
		most = newUrgency(lift+n.value-untriedLoss+curiosity*edges[n.tried].prior, int(n.tried))
	}
	for i := range edges[:n.tried] {
		e := &edges[i]
		most = max(most, newUrgency(lift+e.value+curiosity*e.prior/(1+e.visits), i))
	}
	return int16(most)
}

// An urgency has an edge's score above 16 bits of its index, as the larger of two integers takes no branch.
type urgency int64

const lift = 2 * maxTiles // makes any score positive, so that its bits sort as it does

func newUrgency(score float32, index int) urgency {
	return urgency(math.Float32bits(score))<<16 | urgency(index)
}

// bestPick has the highest lower confidence bound, as few visits count against a value. N must have tried a pick.
func (t *tree) bestPick(n *node) (best estimate) {
	most := float32(-math.MaxFloat32)
	for _, e := range t.edgesOf(n)[:n.tried] {
		child := &t.nodes[e.child]
		if bound := -child.value - t.settings.caution/sqrt(child.visits); bound > most {
			best = estimate{pick: e.tile, margin: -child.value}
			most = bound
		}
	}
	return best
}

// ---- A shared grid: the endgame solver
//
// The net misjudges the last picks by a tile or more, so those are played out. The solver asks only whether
// the mover can reach a target margin: a null-window search. It makes passes of a width that doubles each time.
// A narrow pass tries only the picks that look best, so both its yes and its no are guesses: it may
// have missed the reply that refutes a pick, or the pick that works. The last pass tries every tile that
// could matter, and is exact.
//
// Most positions differ from the one before by a pick that changes little. So the solver remembers the walks that
// have won for the second player, and first tries the picks that have worked already. Only then does it look for
// others: spoilers with two picks left, partners with three, and with more what the tree and those walks favour.

const (
	solveFrom  = 7   // picks left; with 8 the tree picks as well as the solver does in a turn's time
	firstWidth = 4   // how many favourites a pass tries in a position
	exactWidth = 512 // stands for any width
	solveBatch = 12  // last picks scored before looking whether one is enough
	traceWork  = 3   // units for a walk on its own, which takes as long as so many in a batch
	tableSlots = 1 << 14

	// A narrow pass is faster with less of these two, and misses more of the second player's picks.
	partnerForks = 16 // at the walk's start; a clincher that forks later is nearly always spoilt
	comeback     = 10 // tiles; a walk seldom adds more to the lead than this and a quarter of its steps

	// Votes for a pick of the second player's.
	firstVotes  = 30 // for the tree's favourite; the second gets half, the third a third, and so on
	pairVotes   = 16 // for each winning walk that lacks it, and one more pick at most
	tripleVotes = 4  // for each that lacks it and two more
)

// What the tree spends, by picks left: on a first guess, which a narrow pass
// cannot make up for, and on its favourites in each position of a pass.
var (
	guessWork = [solveFrom + 1]int{2: 500, 3: 2_000, 4: 5_000, 5: 20_000, 6: 25_000, 7: 40_000}
	orderWork = [solveFrom + 1]int{5: 100, 6: 500, 7: 1_500}
)

type endgame struct {
	walker  *walker
	tree    *tree
	allowed *budget
	width   int
	wins    *winningWalks

	// What has worked, which lasts from turn to turn.
	table    [tableSlots]lesson            // a transposition table
	killers  [solveFrom + 1]tile           // by picks left: the latest pick to reach a target
	counters [solveFrom + 1][maxTiles]tile // the same, also by the pick before it

	// Room for lists.
	found      []tile                // that clinchers returns
	early      []fork                // whose partners are being found
	spoilers   []tile                // to try
	partners   []tile                // to try
	favourites [solveFrom + 1][]edge // by picks left
}

// A lesson is what the passes have found of one position. With three picks left a narrow
// pass tries the same picks whatever its width, so there it takes the bounds in place of a search.
type lesson struct {
	key             uint64
	pick            tile  // that has reached the latest target, or noTile
	reached, missed int16 // the latest target for which a pick was found, and the latest for which none was
}

// A trial is the search of one position for a pick with which its mover reaches a target.
type trial struct {
	*position
	target int
	tried  grid // as a set of picks
	chosen tile // noTile until one has worked
	reply  tile // to the latest pick that has failed
}

// isUntried is true of a pick that is allowed, and new to the trial.
func (t *trial) isUntried(pick tile) bool { return t.allows(pick) && t.tried.at(pick) == white }

// solve returns the mover's best pick and margin, as of the widest pass that the budget allows. It begins
// from the tree's choice, which stands until another pick reaches more.
func (e *endgame) solve(p *position, allowed *budget) estimate {
	best := e.tree.search(p, allowed.spent+guessWork[p.left], allowed).estimate
	e.allowed = allowed
	e.wins.empty()

	// A margin is odd if the steps are, unless a wall ends the walk. Only the exact pass allows for that.
	margin := int(best.margin)&^1 | e.walker.header.steps&1
	step := 2
	for e.width = firstWidth; !best.exact && !allowed.out; e.width *= 2 {
		if e.isExact() {
			step = 1
		}
		for !e.rootPickReaches(p, margin, best.pick) && !allowed.out {
			margin -= step
			best.margin = float32(margin)
		}
		for {
			better := e.rootPickFor(p, margin+step)
			if better == noTile {
				break
			}
			margin += step
			best = estimate{pick: better, margin: float32(margin)}
		}
		if !allowed.out {
			best.margin = float32(margin)
			best.exact = e.isExact()
		}
	}
	return best
}

// rootPickReaches is true if the mover reaches the target with this pick. P is the position that solve was given.
func (e *endgame) rootPickReaches(p *position, target int, pick tile) bool {
	e.wins.aim(p, target)
	return e.try(&trial{position: p, target: target}, pick)
}

// rootPickFor returns a pick that reaches the target, or noTile. P is the position that solve was given.
func (e *endgame) rootPickFor(p *position, target int) tile {
	e.wins.aim(p, target)
	return e.pickFor(p, target)
}

func (e *endgame) isExact() bool { return e.width == exactWidth }

// pickFor returns a pick with which p's mover reaches the target, or noTile. Neither answer
// is proven below the exact width, and noTile means nothing once the budget is out.
func (e *endgame) pickFor(p *position, target int) tile {
	switch p.left {
	case 1:
		pick, _ := e.findClincher(p, target)
		return pick
	case 2: // too many, and too cheap, for the table
		return e.search(p, target, noTile)
	}
	slot := &e.table[p.key()>>32%tableSlots]
	known := *slot
	if known.key != p.key() {
		known = lesson{key: p.key(), reached: math.MinInt16, missed: math.MaxInt16}
	}
	isFinal := p.left == 3 && !e.isExact()
	switch {
	case isFinal && target <= int(known.reached):
		return known.pick
	case isFinal && target >= int(known.missed):
		return noTile
	}

	pick := e.search(p, target, known.pick)
	switch {
	case pick != noTile:
		known.pick = pick
		known.reached = int16(target)
	case !e.allowed.out:
		known.missed = int16(target)
	}
	*slot = known
	return pick
}

// search looks for such a pick with two picks left or more.
// It tries a hint first, then the countermove and killer heuristics.
func (e *endgame) search(p *position, target int, hint tile) tile {
	t := &trial{position: p, target: target}
	counter, killer := &e.counters[p.left][p.last], &e.killers[p.left]
	if e.try(t, hint) || e.try(t, *counter) || e.try(t, *killer) || e.tryLikely(t) {
		*counter = t.chosen
		*killer = t.chosen
	}
	return t.chosen
}

// try is true if the pick is allowed and new to the trial, and no reply is found that takes
// the target from it. It is then the trial's chosen pick. It is false once the budget is out.
func (e *endgame) try(t *trial, pick tile) bool {
	if e.allowed.out || !t.isUntried(pick) {
		return false
	}
	t.tried.mark(pick)
	e.allowed.spend(1) // as the winning walks may give a reply without a new one
	e.wins.push(pick, t.mover())
	t.play(pick)
	t.reply = e.pickFor(t.position, 1-t.target)
	t.undo(pick)
	e.wins.pop(t.mover())
	if t.reply != noTile || e.allowed.out {
		return false
	}
	t.chosen = pick
	return true
}

func (e *endgame) tryEach(t *trial, picks []tile) bool {
	for _, pick := range picks {
		if e.try(t, pick) {
			return true
		}
	}
	return false
}

// tryLikely tries the picks that the width allows. If those are none, as on a tiny grid, it
// tries them all: a player that had no pick to try would let the other reach any margin.
func (e *endgame) tryLikely(t *trial) (found bool) {
	switch {
	case t.left == 2:
		return e.trySpoilers(t)
	case t.left == 3:
		found = e.tryPartners(t)
	case t.mover() == second:
		found = e.tryByVotes(t)
	default:
		found = e.tryFavourites(t)
	}
	if !found && (e.isExact() || t.tried == grid{}) {
		return e.tryEveryTile(t)
	}
	return found
}

func (e *endgame) tryEveryTile(t *trial) bool {
	for pick, end := tile(0), tile(4*e.walker.header.blocks()); pick < end; pick++ {
		if e.try(t, pick) {
			return true
		}
	}
	return false
}

// tryFavourites tries as many of the tree's as the width. With four
// picks left it tries twice as many, since a winning walk refutes most at a glance.
func (e *endgame) tryFavourites(t *trial) bool {
	most := e.width
	if t.left == 4 {
		most *= 2
	}
	favourites := e.rank(t.position)
	for _, f := range favourites[:min(len(favourites), most)] {
		if e.try(t, f.tile) {
			return true
		}
	}
	return false
}

// tryByVotes tries as many picks of the second player's as the width. The tree often overlooks that player's best,
// which tends to be one that the winning walks lack. So it learns the partners that would answer the reply to its
// first try, and takes a new vote after each pick that fails, since the search of that has added more walks.
func (e *endgame) tryByVotes(t *trial) bool {
	favourites := e.rank(t.position)
	for n := 0; n < e.width && !e.allowed.out; n++ {
		pick := e.elect(t, favourites)
		if pick == noTile {
			return false
		}
		if e.try(t, pick) {
			return true
		}
		if n == 0 {
			e.learnPartners(t, t.reply)
		}
	}
	return false
}

// learnPartners adds the winning walks of all the partners that there would be after a reply.
func (e *endgame) learnPartners(t *trial, reply tile) {
	for place, f := range e.forksAfter(t, reply) {
		e.partnersAfter(t, reply, f.tile(), place)
	}
}

// elect returns the untried pick that has the most votes, or noTile if none has any.
func (e *endgame) elect(t *trial, favourites []edge) (best tile) {
	var votes [maxTiles]uint16
	e.wins.vote(&votes)
	for place, f := range favourites {
		votes[f.tile] += uint16(1 + firstVotes/(1+place))
	}
	var most uint16
	for pick, n := range votes[:4*e.walker.header.blocks()] {
		if n > most && t.isUntried(tile(pick)) {
			best, most = tile(pick), n
		}
	}
	return best
}

// rank lists p's picks by their visits in a short search of the tree, and then by
// their priors. The next call with as many picks left overwrites the result.
func (e *endgame) rank(p *position) []edge {
	root := e.tree.search(p, e.allowed.spent+orderWork[p.left], e.allowed).root
	edges := append(e.favourites[p.left][:0], e.tree.edgesOf(root)...)
	for i := range edges[:root.tried] { // an insertion sort, as few have been visited
		for ; i > 0 && edges[i-1].visits < edges[i].visits; i-- {
			edges[i-1], edges[i] = edges[i], edges[i-1]
		}
	}
	e.favourites[p.left] = edges
	return edges
}

// tryPartners finds the reply to a null move, and tries the likeliest picks to get past that: its own tile, and
// the partners that there would be after it. It looks for those at the first partnerForks only, so it can miss one.
func (e *endgame) tryPartners(t *trial) bool {
	t.playNull()
	reply := e.pickFor(t.position, 1-t.target)
	t.undoNull()
	if reply == noTile {
		return e.tryEveryTile(t)
	}
	if e.try(t, reply) {
		return true
	}
	for place, f := range e.forksAfter(t, reply) {
		e.partners = append(e.partners[:0], e.partnersAfter(t, reply, f.tile(), place)...)
		if len(e.partners) > 0 && (e.try(t, f.tile()) || e.tryEach(t, e.partners)) {
			return true
		}
	}
	return false
}

// forksAfter returns the early forks that there would be after a reply of the first player's.
// The next call overwrites the result.
func (e *endgame) forksAfter(t *trial, reply tile) []fork {
	e.suppose(t.position, reply, first)
	e.early = append(e.early[:0], e.traceOrGiveUp(t.position, t.target, partnerForks).forks...)
	e.retract(t.position, reply, first)
	return e.early
}

// partnersAfter returns the partners of the early fork at a place among those, and learns their walks.
// It leaves out those that are met before the fork, so that each pair is walked once.
func (e *endgame) partnersAfter(t *trial, reply, early tile, place int) []tile {
	if e.allowed.out {
		return nil
	}
	e.suppose(t.position, reply, first)
	e.suppose(t.position, early, second)
	route := e.traceOrGiveUp(t.position, t.target, everyFork)
	partners := e.clinchers(t.position, route, place, t.target)
	for _, partner := range partners {
		e.learn(t.position, partner)
	}
	e.retract(t.position, early, second)
	e.retract(t.position, reply, first)
	return partners
}

// trySpoilers tries the tiles that lie on the walks of all known clinchers, as no other pick can undo them all.
// Each that fails has made one more known. With no clincher, a narrow pass trusts a quiet pick to make none.
func (e *endgame) trySpoilers(t *trial) bool {
	t.playNull()
	clincher, route := e.findClincher(t.position, 1-t.target)
	t.undoNull()
	if clincher == noTile {
		if !e.isExact() {
			t.chosen = e.walker.quietTile(t.position, route)
		}
		return t.chosen != noTile || e.tryEveryTile(t)
	}
	e.spoilers = append(e.spoilers[:0], clincher)
	for _, f := range e.traceWith(t.position, clincher).forks {
		e.spoilers = append(e.spoilers, f.tile())
	}
	for _, pick := range e.spoilers {
		if e.wins.spoilsAll(pick) && e.try(t, pick) {
			return true
		}
	}
	return false
}

// findClincher returns one for p, which has one pick left. If there is none it returns noTile and p's route.
// It asks the winning walks, and then looks at the first few forks before it traces the whole walk.
func (e *endgame) findClincher(p *position, target int) (tile, *route) {
	if known := e.wins.clincher(p); known != noTile {
		return known, nil
	}
	route := e.traceOrGiveUp(p, target, solveBatch)
	found := e.clinchers(p, route, 0, target)
	if len(found) == 0 {
		route = e.traceOrGiveUp(p, target, everyFork)
		found = e.clinchers(p, route, solveBatch, target)
	}
	switch {
	case len(found) > 0:
		e.learn(p, found[0])
		return found[0], nil
	case 1-route.margin >= target:
		return e.walker.quietTile(p, route), route
	}
	return noTile, route
}

// learn adds a clincher's walk to the winning ones, unless it is there.
func (e *endgame) learn(p *position, clincher tile) {
	if !e.wins.hasClincher(clincher) {
		route := e.traceWith(p, clincher)
		e.wins.add(clincher, route)
	}
}

// playNull makes a null move: the mover picks a tile that no walk meets.
func (p *position) playNull() {
	p.margin += p.mover().sign()
	p.left--
	p.last = noTile
}

func (p *position) undoNull() {
	p.left++
	p.margin -= p.mover().sign()
}

// suppose colours a tile out of turn, which leaves p's margin and picks left as they are. Retract undoes that.
func (e *endgame) suppose(p *position, t tile, c colour) {
	p.grid.toggle(t, c)
	e.wins.push(t, c)
}

func (e *endgame) retract(p *position, t tile, c colour) {
	p.grid.toggle(t, c)
	e.wins.pop(c)
}

// traceWith returns the route of p as it would be with one more tile of the second player's.
func (e *endgame) traceWith(p *position, pick tile) *route {
	p.grid.toggle(pick, second)
	route := e.walker.trace(p, everyFork)
	p.grid.toggle(pick, second)
	e.allowed.spend(traceWork)
	return route
}

// traceOrGiveUp returns p's route up to so many forks. Below the exact width
// it gives up each walk that would need a rare comeback for the second player's target.
func (e *endgame) traceOrGiveUp(p *position, target, enough int) *route {
	if e.isExact() {
		return e.walker.trace(p, enough)
	}
	return e.walker.traceHopefully(target-comeback, p, enough)
}

// clinchers returns the forks of p's route, from a place on, that give the second player
// the target as the last pick. The next call overwrites the result.
func (e *endgame) clinchers(p *position, route *route, from, target int) []tile {
	forks := route.forks[min(from, len(route.forks)):]
	e.walker.scoreForks(p, route, forks, e.allowed)
	e.found = e.found[:0]
	for _, f := range forks {
		if f.score() >= target {
			e.found = append(e.found, f.tile())
		}
	}
	return e.found
}

// ---- A shared grid: the solver's winning walks
//
// A walk depends only on the tiles that it meets. So one that has won for the second player wins in every position
// that has the picks that it needs, in whatever order they came, and no other pick on its way. As the solver goes
// from position to position, this part keeps count of how many of each player's picks every walk still lacks.
// If a walk lacks only one of the second player's, that is a clincher. Where an array is by player, 0 is the first.

const (
	winPages  = 16 // more find more clinchers, and make each pick dearer; the oldest page gives way
	pageWalks = 64
	mostNeeds = solveFrom/2 + 1 // picks of one player
)

// A walkSet has a bit for each walk of a page, so that one operation serves them all.
type walkSet uint64

func (s walkSet) lowest() int { return bits.TrailingZeros64(uint64(s)) }

// A lacking has, by number, the walks that lack so many of one player's picks. One that is spoilt is in no set.
type lacking [mostNeeds + 1]walkSet

// A mention has the walks that meet one tile, and by player those of them that need it as a pick.
type mention struct {
	meets walkSet
	needs [2]walkSet
}

// A win is what is kept of one walk.
type win struct {
	margin int                // the second player's
	needs  [2][mostNeeds]tile // by player: its picks, and then noTile
}

type page struct {
	tiles  []mention // by tile
	wins   [pageWalks]win
	strong walkSet                   // the walks that reach the target
	lacks  [2][mostNeeds + 1]lacking // by player, and by the picks that it has made
}

type winningWalks struct {
	pages [winPages]page
	tiles int // of the grid, with its walls
	added int // walks

	// By player: the picks that lead to the current position from the one where there were no walks.
	picks [2][mostNeeds]tile
	made  [2]int
}

// empty forgets every walk, for the solve of another position.
func (w *winningWalks) empty() { w.added = 0 }

// used returns the pages that have walks.
func (w *winningWalks) used() []page { return w.pages[:min((w.added+pageWalks-1)/pageWalks, winPages)] }

// aim sets the target, which is for the mover of p.
func (w *winningWalks) aim(p *position, target int) {
	if p.mover() == first {
		target = 1 - target
	}
	for i := range w.used() {
		g := &w.pages[i]
		g.strong = 0
		for n := range g.wins {
			if g.wins[n].margin >= target {
				g.strong |= 1 << n
			}
		}
	}
}

// push follows a pick, and pop takes a player's latest back.
func (w *winningWalks) push(pick tile, by colour) {
	who := by.index()
	w.picks[who][w.made[who]] = pick
	for i := range w.used() {
		w.pages[i].follow(who, w.made[who], pick)
	}
	w.made[who]++
}

func (w *winningWalks) pop(by colour) { w.made[by.index()]-- }

// follow works out what the walks lack after a pick of a player that had made so many.
func (g *page) follow(who, made int, pick tile) {
	meets, needs := g.tiles[pick].meets, g.tiles[pick].needs[who]
	before, after := &g.lacks[who][made], &g.lacks[who][made+1]
	for n := 0; n < mostNeeds-made; n++ { // a walk that lacks more cannot get them
		after[n] = before[n]&^meets | before[n+1]&needs
	}
}

// add takes in the route of a clincher of the current position.
func (w *winningWalks) add(clincher tile, route *route) {
	g := &w.pages[w.added/pageWalks%winPages]
	n := w.added % pageWalks
	if n == 0 {
		*g = page{tiles: append(g.tiles[:0], make([]mention, w.tiles)...)} // which allocates only once
	}
	w.added++
	walk := walkSet(1) << n
	g.strong |= walk
	g.wins[n].margin = 1 - route.margin
	for _, f := range route.forks {
		g.tiles[f.tile()].meets |= walk
	}

	var needs [2]int // how many picks, by player
	need := func(who int, pick tile) {
		g.tiles[pick].meets |= walk
		g.tiles[pick].needs[who] |= walk
		g.wins[n].needs[who][needs[who]] = pick
		needs[who]++
	}
	need(second.index(), clincher)
	for who, count := range w.made {
		picks := w.picks[who][:count]
		for _, pick := range picks {
			if route.trail.met.at(pick) != white {
				need(who, pick)
			}
		}
		g.lacks[who][0][needs[who]] |= walk
		for made, pick := range picks {
			g.follow(who, made, pick)
		}
	}
}

// walksLacking returns a page's strong walks that lack so many picks of each player in the current position.
func (w *winningWalks) walksLacking(g *page, ofFirst, ofSecond int) walkSet {
	return g.strong & g.lacks[0][w.made[0]][ofFirst] & g.lacks[1][w.made[1]][ofSecond]
}

// onePickShort returns a page's walks that a clincher would bring about.
func (w *winningWalks) onePickShort(g *page) walkSet { return w.walksLacking(g, 0, 1) }

// clincher returns one of the current position, which is p, or else noTile.
func (w *winningWalks) clincher(p *position) tile {
	for i := range w.used() {
		if walks := w.onePickShort(&w.pages[i]); walks != 0 {
			for _, t := range &w.pages[i].wins[walks.lowest()].needs[1] {
				if p.grid.at(t) == white {
					return t
				}
			}
		}
	}
	return noTile
}

func (w *winningWalks) hasClincher(t tile) bool {
	for i := range w.used() {
		if g := &w.pages[i]; w.onePickShort(g)&g.tiles[t].needs[1] != 0 {
			return true
		}
	}
	return false
}

// spoilsAll is true of a tile that the walks of all the known clinchers meet.
func (w *winningWalks) spoilsAll(t tile) bool {
	for i := range w.used() {
		if g := &w.pages[i]; w.onePickShort(g)&^g.tiles[t].meets != 0 {
			return false
		}
	}
	return true
}

// vote adds to the tiles that the second player needs for each walk, if that lacks one of the first's picks at most.
func (w *winningWalks) vote(votes *[maxTiles]uint16) {
	for i := range w.used() {
		g := &w.pages[i]
		for n, weight := range [...]uint16{1: pairVotes, 2: pairVotes, 3: tripleVotes} {
			for walks := w.walksLacking(g, 0, n) | w.walksLacking(g, 1, n); walks != 0; walks &= walks - 1 {
				for _, t := range &g.wins[walks.lowest()].needs[1] {
					votes[t] += weight
				}
			}
		}
	}
}

// ---- A shared grid: the history of picks
//
// Picks commute and stay all round, so a tile that did well in one branch of the tree is worth trying
// in the others. This is the history heuristic: the tree writes it, and the proposer reads it.
//
// Threats recur from branch to branch too, and the net misjudges each in the same way wherever it
// stands. So the tree learns a correction by threat, which the evaluator adds: correction history.

const (
	mostNoted    = 3   // tiles; a larger gain or loss is luck that will not repeat
	historyDoubt = 5   // notes of no gain that each tile starts with
	historyKept  = 0.1 // share that lasts from one turn to the next

	correctionRate  = 0.005
	correctionTrust = 0.6 // share that is applied; corrections learn from corrected values, and at 1 feed on themselves
	threatKeyBits   = 14
)

// A tally is a weighted sum of notes.
type tally struct{ sum, weight float32 }

func (t *tally) add(note, weight float32) {
	t.sum += weight * note
	t.weight += weight
}

func (t *tally) fade() {
	t.sum *= historyKept
	t.weight *= historyKept
}

// A history is one player's.
type history struct {
	all      tally
	byTile   [maxTiles]tally // gains over the mean of all
	byThreat [1 << threatKeyBits]float32
}

// histories has one for each player.
type histories [2]history

func (h *histories) of(mover colour) *history { return &h[mover.index()] }

// note takes in that picking t gained so many tiles over the position's value.
func (h *history) note(t tile, gain, weight float32) {
	gain = max(-mostNoted, min(gain, mostNoted))
	h.all.add(gain, 1)
	h.byTile[t].add(gain-h.all.sum/h.all.weight, weight)
}

// gain is what t can be expected to gain over other picks.
func (h *history) gain(t tile) float32 {
	return h.byTile[t].sum / (h.byTile[t].weight + historyDoubt)
}

// correction is what a search can be expected to add to a position's plain value.
func (h *history) correction(static *evaluation) (sum float32) {
	for _, key := range &static.keys {
		sum += h.byThreat[key]
	}
	return sum
}

// correct takes in the mean value of a position's replies, by a step of least squares.
func (h *history) correct(static *evaluation, replies, weight float32) {
	found := max(-mostNoted, min(replies-static.plain, mostNoted))
	step := correctionRate * weight * (found - h.correction(static))
	for _, key := range &static.keys {
		h.byThreat[key] += step
	}
}

// fade makes the notes on the tiles of so many blocks count for less, and forgets the threats.
func (h *history) fade(blocks int) {
	h.all.fade()
	for t := range h.byTile[:4*blocks] {
		h.byTile[t].fade()
	}
	for key := range h.byThreat {
		h.byThreat[key] = 0
	}
}

// ---- A shared grid: the prior
//
// The picks worth trying are the forks, the spoilers and rerolls on the walks of an
// evaluation's threats, the tiles around the latest pick, and one tile out of the way.
// A pick's logit, the logarithm of its odds of being best, is a weighted sum of its
// clues and its history. Each stage has its own weights.

const (
	closeForks = 21 // forks that get every clue; of later ones only the place and the part tell much
	nearby     = 2  // rows and columns from the latest pick: what that has just changed is the least tried

	// So many classes of each thing have weights of their own.
	groups    = 3  // of forks or threats, from early to late
	places    = 24 // of a fork, by those before it
	leads     = 12 // at a tile
	parts     = 6  // of a walk, by the steps left
	strengths = 8  // of a fork's score, against the position's value
	gaps      = 8  // of a threat's score, below the best one's
)

// The kinds of clue.
const (
	historyClue = 0 // weighs an amount, in tiles
	quietClue   = historyClue + 1
	nearClue    = quietClue + 1                  // by square distance from the latest pick
	tileClue    = nearClue + 2*nearby*nearby + 1 // which of the centre's, if any, for every tile that has another clue

	// Of a fork.
	placeClue  = tileClue + 1 + centreTiles
	partClue   = placeClue + places
	leadClue   = partClue + parts             // against the first fork's, by group
	colourClue = leadClue + groups*leads      // of the ant, by group
	scoreClue  = colourClue + groups*2        // by group and strength
	centreClue = scoreClue + groups*strengths // as tileClue
	threatClue = centreClue + 1 + centreTiles // by group and strength, if it is a threat

	// Of a white tile on a threat's walk.
	meetsClue = threatClue + groups*strengths      // by the threat's group and strength, and the part
	gapClue   = meetsClue + groups*strengths*parts // by which threat it is, and its gap
	aheadClue = gapClue + threatCount*gaps         // by its group, and the lead as the ant enters the block
	clueCount = aheadClue + groups*leads
)

// clueLevels has the level of each kind's weight, at one stage.
type clueLevels [clueCount]int16

// placeClass gives each of the first 13 forks a class of its own, and later ones a class for every four.
func placeClass(before int) int { return min(before, min(9+before/4, places-1)) }

// partsPerStep is in units of 2^-16, so that a runner's part takes no division.
func (h header) partsPerStep() int { return parts << 16 / (h.steps + 1) }

func (r runner) part(perStep int) int { return r.stepsLeft() * perStep >> 16 }

// leadClass has one for every four tiles, of which class 4 is level.
func leadClass(gain int) int { return clamp(0, 4-gain>>2, leads-1) }

// strength looks the class up, as a search among the bounds would mispredict.
func strength(score int) int {
	const least = -20
	const byScore = "0000000011111222333445566677"
	return int(byScore[clamp(0, score-least, len(byScore)-1)] - '0')
}

// group is 0 for a threat among the first four forks, 1 for one among the next four, and else 2.
func (t threat) group() int { return clamp(0, t.lateness()-2, groups-1) }

// levels has 16 bits for each corner of a block, so that one addition serves all four.
//
//	15                          1      0
//	2^14 + the sum of its levels | has a clue
type levels uint64

const (
	eachCorner levels = 0x0001_0001_0001_0001
	zeroLevel         = 1 << 14
)

// cornerOf has a 1 for t's corner.
func cornerOf(t tile) levels { return 1 << (t % 4 * 16) }

// add gives a clue to the corners that have a 1 in to.
func (l *levels) add(level int16, to levels) { *l = (*l + 2*levels(level)*to) | to }

type proposer struct {
	walker    *walker
	net       *net
	histories *histories
	centre    [maxTiles]uint8   // a tile's index in the centre, plus 1
	ones      [1 << 8]levels    // by set of corners: 1 for each
	noClues   [maxBlocks]levels // what levels begin as
	leadClass [1 << 16]uint8    // by the bits of a runner's gain

	levels [maxBlocks]levels
	walks  [2]threatWalk // under way together, since one alone would wait on its own loads
	odds   tournament
}

// A threatWalk has the levels that it gives the white tiles that it meets. Room for any byte spares a bounds check.
type threatWalk struct {
	trail          trail
	byPart, byLead [1 << 8]int16
}

func newProposer(w *walker, n *net, past *histories) *proposer {
	pr := &proposer{walker: w, net: n, histories: past}
	for i, t := range w.header.centre() {
		pr.centre[t] = uint8(i + 1)
	}
	for gain := -maxSteps; gain <= maxSteps; gain++ {
		pr.leadClass[zeroGain+4*gain] = uint8(leadClass(gain))
	}
	for at := range pr.noClues {
		pr.noClues[at] = 2 * zeroLevel * eachCorner
	}
	for set := range pr.ones {
		for corner := tile(0); corner < 4; corner++ {
			if block(set).at(corner)&first != 0 {
				pr.ones[set] |= cornerOf(corner)
			}
		}
	}
	return pr
}

// propose appends to edges the likeliest picks that p allows, in order and no more than most. It returns
// how many there are in all, whose priors sum to 1. Static is p's evaluation. It overwrites the walker's route.
func (pr *proposer) propose(p *position, static *evaluation, most int, edges []edge, allowed *budget) ([]edge, int) {
	copy(pr.levels[:pr.walker.header.blocks()], pr.noClues[:])
	weights := &pr.net.prior[p.stage()]
	if static.last != noTile {
		pr.weighNeighbours(p, static.last, weights)
	}
	pr.weighForks(p, &static.scores, weights)
	pr.weighThreats(p, &static.threats, weights)
	if p.isLimited() {
		pr.keepTo(p.limit)
	}
	allowed.spend(1 + threatCount)

	keys := pr.listClued()
	total := pr.turnToOdds(keys, weights, pr.histories.of(p.mover()))
	pr.odds.begin(len(keys))
	for n := min(most, len(keys)); n > 0; n-- {
		key := pr.odds.next()
		edges = append(edges, edge{prior: math.Float32frombits(key) / total, tile: tile(key % maxTiles)})
	}
	return edges, len(keys)
}

func (pr *proposer) add(level int16, t tile) { pr.levels[t.block()].add(level, cornerOf(t)) }

// weighNeighbours adds the clues of the white tiles around the latest pick.
func (pr *proposer) weighNeighbours(p *position, last tile, weights *clueLevels) {
	h := pr.walker.header
	row, col := h.rowCol(last)
	for r := max(0, row-nearby); r <= min(row+nearby, h.dim-1); r++ {
		for c := max(0, col-nearby); c <= min(col+nearby, h.dim-1); c++ {
			if t := h.tile(r, c); p.grid.at(t) == white {
				pr.add(weights[nearClue+(r-row)*(r-row)+(c-col)*(c-col)], t)
			}
		}
	}
}

// weighForks adds the clues of p's own walk.
func (pr *proposer) weighForks(p *position, scores *[closeForks]int8, weights *clueLevels) {
	route := pr.walker.trace(p, everyFork)
	perStep := pr.walker.header.partsPerStep()
	firstLead := 0
	for i, f := range route.forks {
		level := weights[placeClue+placeClass(i)] + weights[partClue+route.hops[f.hop()].part(perStep)]
		if group := i / (closeForks / groups); group < groups {
			_, lead, c := pr.walker.arrival(route, f)
			if i == 0 {
				firstLead = lead
			}
			ahead := (lead - firstLead) >> min(group, 1) // halved in the later groups, where it spreads wider
			level += weights[leadClue+group*leads+clamp(0, ahead+leads/2, leads-1)]
			level += weights[colourClue+group*2+c.index()]
			level += weights[scoreClue+group*strengths+strength(int(scores[i]))]
			level += weights[centreClue+int(pr.centre[f.tile()])]
		}
		pr.add(level, f.tile())
	}
	if quiet := pr.walker.quietTile(p, route); quiet != noTile {
		pr.add(weights[quietClue], quiet)
	}
}

// weighThreats adds the clues of the threats and of their walks.
func (pr *proposer) weighThreats(p *position, top *threats, weights *clueLevels) {
	h := pr.walker.header
	start, perStep := h.newRunner(), h.partsPerStep()
	best := top[firstThreats] // of the later ones
	for _, t := range top[:firstThreats] {
		best = max(best, t)
	}
	for pair := 0; pair < threatCount; pair += len(pr.walks) {
		runners := [len(pr.walks)]runner{-1, -1}
		for i, t := range top[pair:][:len(pr.walks)] {
			if t.tile() == noTile {
				continue
			}
			class := t.group()*strengths + strength(t.score())
			gap := min((best.score()-t.score()+1)/2, gaps-1)
			pr.add(weights[threatClue+class], t.tile())

			walk := &pr.walks[i]
			for part, level := range weights[meetsClue+class*parts:][:parts] {
				walk.byPart[part] = level + weights[gapClue+(pair+i)*gaps+gap]
			}
			copy(walk.byLead[:leads], weights[aheadClue+t.group()*leads:])
			walk.trail.begin(p.grid[:h.blocks()])
			walk.trail.painted.toggle(t.tile(), second)
			runners[i] = start
		}
		pr.weighWalks(runners[0], runners[1], perStep)
	}
}

// weighWalks takes turns between the two walks, a block at a time, until both runners are negative.
func (pr *proposer) weighWalks(a, b runner, perStep int) {
	w := pr.walker
	for a&b >= 0 {
		if a >= 0 {
			hop, fresh, next := pr.walks[0].trail.cross(w, a)
			a = next
			pr.weighHop(&pr.walks[0], hop, fresh, perStep)
		}
		if b >= 0 {
			hop, fresh, next := pr.walks[1].trail.cross(w, b)
			b = next
			pr.weighHop(&pr.walks[1], hop, fresh, perStep)
		}
	}
}

// weighHop adds the clues of the white tiles that a walk has just met.
func (pr *proposer) weighHop(walk *threatWalk, hop runner, fresh corners, perStep int) {
	level := walk.byPart[uint8(hop.part(perStep))] + walk.byLead[pr.leadClass[hop.gainBits()]]
	pr.levels[hop.block()%maxBlocks].add(level, pr.ones[fresh])
}

// keepTo takes away the clues of the tiles that a limit rules out. It leaves one pick at least.
func (pr *proposer) keepTo(l *limit) {
	for t, allowed := range l.has[:4*pr.walker.header.blocks()] {
		if !allowed {
			pr.levels[tile(t).block()] &^= cornerOf(tile(t))
		}
	}
	pr.add(0, l.tiles[0])
}

// listClued returns a key for each tile with a clue: its 16 bits of levels above the tile.
func (pr *proposer) listClued() []uint32 {
	var n uint
	for at, l := range pr.levels[:pr.walker.header.blocks()] {
		if l&eachCorner == 0 {
			continue
		}
		t := uint32(4 * at)
		n = pr.listCorner(n, l, t)
		n = pr.listCorner(n, l>>16, t+1)
		n = pr.listCorner(n, l>>32, t+2)
		n = pr.listCorner(n, l>>48, t+3)
	}
	return pr.odds.keys[:n]
}

// listCorner writes t's key after the first n, and counts it only if it has a clue, which spares a branch.
func (pr *proposer) listCorner(n uint, l levels, t uint32) uint {
	pr.odds.keys[n%maxTiles] = uint32(l)<<16 | t
	return n + uint(l&1)
}

// turnToOdds puts each key's odds in place of its levels, and returns their sum.
func (pr *proposer) turnToOdds(keys []uint32, weights *clueLevels, past *history) (total float32) {
	const logitPerLevel = clueScale / float32(weightUnit)
	ofHistory := amountScale * float32(weights[historyClue])
	for i, key := range keys {
		t := tile(key) % maxTiles
		level := int(key>>17) - zeroLevel + int(weights[tileClue+int(pr.centre[t])])
		odds := exp((float32(level) + ofHistory*past.gain(t)) * logitPerLevel)
		keys[i] = math.Float32bits(odds)&^(maxTiles-1) | uint32(t)
		total += math.Float32frombits(keys[i])
	}
	return total
}

// A tournament gives out keys from the largest down, with no branch that depends on one. The
// keys stand in rows, the rows' leaders compete, and only the winner's row needs a new leader.
type tournament struct {
	keys    [maxTiles]uint32 // a pick's odds as a float, with its tile for the last bits
	leaders []int64          // by row: the key above 32 bits of the row
}

const rowKeys = 12 // about the square root of their usual number

// begin enters the first so many keys.
func (t *tournament) begin(keys int) {
	*(*[rowKeys]uint32)(t.keys[keys:]) = [rowKeys]uint32{}
	t.leaders = t.leaders[:0]
	for row := 0; row*rowKeys < keys; row++ {
		t.leaders = append(t.leaders, t.leader(row, 0))
	}
}

// next returns the largest key that it has not returned yet.
func (t *tournament) next() uint32 {
	var winner int64
	for _, leader := range t.leaders {
		winner = max(winner, leader)
	}
	key, row := uint32(winner>>32), int(uint32(winner))
	t.leaders[row] = t.leader(row, key)
	return key
}

// leader returns the row's largest key that is below the bar, or 0 if there is none, packed with the row.
// Taking the bar from every key wraps those below it round to the largest unsigned numbers, so a plain
// maximum finds the one that we want. With a bar of 0 nothing wraps, and it finds the row's largest key.
func (t *tournament) leader(row int, bar uint32) int64 {
	last := int64(-bar)
	for _, key := range t.keys[row*rowKeys:][:rowKeys] {
		last = max(last, int64(key-bar))
	}
	return int64(bar+uint32(last))<<32 | int64(row)
}

// exp is within 7% of e^x for x from -50 to 50, and flat beyond. It writes
// x / ln 2 into a float's exponent, which is Schraudolph's approximation.
func exp(x float32) float32 {
	const unit = 1 << 23 // of the exponent
	const bias, most = 127 * unit, 72 * unit
	exponent := int64(x * (unit / math.Ln2))
	return math.Float32frombits(uint32(bias + max(-most, min(exponent, most))))
}

// clamp is not generic, as Go 1.18 would then not inline it.
func clamp(low, x, high int) int { return max(low, min(x, high)) }

func sqrt(x float32) float32    { return float32(math.Sqrt(float64(x))) }
func round32(x float32) float32 { return float32(math.Round(float64(x))) }

// ---- A shared grid: the evaluation
//
// The second player has the last pick, and can then choose among some sixty forks, of
// which the best is usually worth a lot. So whoever is to move, a position is about its
// threats. The first player lives by spoiling them, and the second by making more than
// can be spoilt. A pick changes the walk only from its own tile on, so early threats
// last longest. The net sees the first forks, the best threats and the picks around the centre.

const (
	earlyForks = 24 // forks that an evaluation scores, from the walk's start; more gain about what their time costs
	lateForks  = 40 // the same, in the last ten picks
	seenForks  = 12 // forks that the net sees one by one
	topThreats = 6  // threats that it sees by rank
	latenesses = 6  // classes of how late a threat comes

	firstThreats = 4 // threats that an evaluation reports whatever they score, as they last longest
	laterThreats = 4 // and the best so many of the rest; each costs the prior a walk
	threatCount  = firstThreats + laterThreats

	centreReach = 5  // rows or columns from the ant's start
	centreRange = 29 // square distance from there
	centreTiles = 97 // within both

	usualSteps  = 400 // on a longer walk, tiles and steps are scaled down
	stepsPerPar = 7   // for each tile that the second player usually wins by
	hopeless    = -30 // a score against par below which all are alike
)

// The layout of the net's inputs, with the amount of each. Scores, leads and a
// fork's steps are scaled by the yardstick, and scores are taken against its par.
const (
	centreInput   = 0                                     // by tile and colour: inputUnit for a pick
	stageInput    = centreInput + 2*centreTiles           // by stage: inputUnit for the position's
	leftInput     = stageInput + stages                   // half the picks left, less usualLeft
	stepsInput    = leftInput + 1                         // a quarter of the yardstick's steps, less usualQuarter
	scaleInput    = stepsInput + 1                        // inputUnit for each 1 that the yardstick's scale is over 1
	wallInput     = scaleInput + 1                        // twice what the dimension lacks to roomyDim
	threatInput   = wallInput + 1                         // by rank: twice the score
	latenessInput = threatInput + topThreats              // by rank and lateness: inputUnit for the threat's
	forkInput     = latenessInput + topThreats*latenesses // by fork, then as below
	inputCount    = forkInput + seenForks*forkInputs
)

const (
	scoreInput    = iota // half its score with par added back
	peakInput            // the peak: the best score of the forks up to it
	runnerUpInput        // the second best, less usualRunnerUp
	leadInput            // twice the lead
	stepInput            // half the steps to it beyond stepsPerFork for each fork before
	colourInput          // half an inputUnit if the ant has the second colour, and minus that if not
	forkInputs
)

// Usual values, which shift inputs and the bonus to lie near 0, and limits on rare ones.
const (
	usualLeft, mostLeft     = 10, 30 // picks of one player
	usualQuarter            = 38
	roomyDim                = 23 // from which the ant seldom meets a wall
	usualTop                = -2
	usualOverPar            = -2.8
	usualRunnerUp           = -5
	stepsPerFork, mostSteps = 3, 60
	leastScaled, mostScaled = -63, 100
)

// A threat is packed so that the larger is the better, or the earlier of equals.
//
//	31   20 19                 12 11   0
//	 score | 255 - forks before  | tile
type threat int32

const mostBefore = 255

func newThreat(score, before int, t tile) threat {
	return threat(score<<20 | (mostBefore-min(before, mostBefore))<<12 | int(t))
}

func (t threat) score() int            { return int(t >> 20) }
func (t threat) tile() tile            { return tile(t) % maxTiles }
func (t threat) less(tiles int) threat { return t - threat(tiles)<<20 }
func (t threat) key() uint16           { return uint16(uint32(t) * 0x9e3779b1 >> (32 - threatKeyBits)) }

// lateness is 0, 1, 2, 3, 4 or 5 if at least 0, 1, 2, 4, 8 or 16 forks come before t.
func (t threat) lateness() int {
	before := mostBefore - uint8(t>>12)
	return min(bits.Len8(before), latenesses-1)
}

// threats are those whose walks are worth picking on. Where forks are too few, the tile is noTile.
type threats [threatCount]threat

// ranked is the best threats so far, from the best down.
type ranked [topThreats]threat

func (r *ranked) add(t threat) {
	for i, other := range r {
		r[i] = max(t, other)
		t = min(t, other)
	}
}

// An evaluation is what a position seems to be worth without a search.
type evaluation struct {
	value, plain float32             // the margin to expect, with history's correction and without
	keys         [threatCount]uint16 // by threat: a hash of it

	// For the prior. Scores are against the plain value.
	threats threats
	scores  [closeForks]int8 // of the first forks
	last    tile
}

// features are what the evaluator has seen of a position. The threats' scores are against par.
type features struct {
	inputs  []input
	forks   []fork
	threats threats
	top     float32 // the mean score of the best threats, less usualTop
}

// A bonus is added to the net's value. The net learns what a position comes to
// in quick games, and a long search makes something else of it.
type bonus struct {
	tempo   float32 // tiles for being the one to pick
	net     float32 // for each tile of the net's own value, over the usual
	threats float32 // for each tile of the top threats' mean score, over the usual
}

// So many picks are left where each of the settings' bonuses holds in full.
const noBonusLeft, lateLeft, middleLeft, openingLeft = 2, 8, 17, 26

// bonusAt rises from nothing near the round's end, and runs straight from each of the three bonuses to the next.
func (s settings) bonusAt(left int) bonus {
	share := func(from, to int) float32 { return float32(max(0, left-from)) / float32(to-from) }
	switch {
	case left < lateLeft:
		return bonus{}.towards(s.lateBonus, share(noBonusLeft, lateLeft))
	case left < middleLeft:
		return s.lateBonus.towards(s.middleBonus, share(lateLeft, middleLeft))
	}
	return s.middleBonus.towards(s.openingBonus, share(middleLeft, openingLeft))
}

func (b bonus) towards(to bonus, share float32) bonus {
	return bonus{
		tempo:   b.tempo + share*(to.tempo-b.tempo),
		net:     b.net + share*(to.net-b.net),
		threats: b.threats + share*(to.threats-b.threats),
	}
}

// A yardstick lets one net serve every header.
type yardstick struct {
	steps  int     // about how many the ant takes before it finds a wall, up to usualSteps
	scale  float32 // the tiles that count as one
	shrink int     // 256 over the scale
	par    int     // about the second player's margin, scaled; the net predicts the difference
}

func (h header) yardstick() yardstick {
	steps := min(h.steps, 2*h.dim*h.dim)
	longer := max(1, float32(steps)/usualSteps)
	scale := sqrt(longer * sqrt(longer)) // paint grows more slowly than steps
	steps = min(steps, usualSteps)
	return yardstick{steps: steps, scale: scale, shrink: int(256 / scale), par: steps / stepsPerPar}
}

func (y *yardstick) scaled(amount int) int {
	return clamp(leastScaled, amount*y.shrink>>8, mostScaled)
}

// centre lists its tiles, with noTile for those off the grid.
func (h header) centre() (tiles [centreTiles]tile) {
	n := 0
	for down := -centreReach; down <= centreReach; down++ {
		for right := -centreReach; right <= centreReach; right++ {
			if down*down+right*right > centreRange {
				continue
			}
			if row, col := h.dim/2+down, h.dim/2+right; h.has(row, col) {
				tiles[n] = h.tile(row, col)
			}
			n++
		}
	}
	return tiles
}

type evaluator struct {
	walker    *walker
	net       *net
	histories *histories
	yardstick yardstick
	centre    [centreTiles]tile
	inputs    inputList
}

func newEvaluator(w *walker, n *net, past *histories) *evaluator {
	return &evaluator{
		walker:    w,
		net:       n,
		histories: past,
		yardstick: w.header.yardstick(),
		centre:    w.header.centre(),
	}
}

// evaluate gives p a value for the mover. With one pick left that is exact, and there are no threats.
// It overwrites the walker's route.
func (e *evaluator) evaluate(p *position, allowed *budget) evaluation {
	if p.left == 1 {
		_, margin := e.walker.lastPick(p, allowed)
		return evaluation{value: float32(margin)}
	}
	x := e.features(p, allowed)
	y := &e.yardstick
	forSecond := -float32(p.mover().sign()) // turns the mover's margin into the second player's, and back
	overPar := e.net.predict(x.inputs, p.stage())
	b := &e.net.bonuses[min(p.left, openingLeft)]
	overPar += b.net*(overPar-usualOverPar) + b.threats*x.top + b.tempo*forSecond

	static := evaluation{last: p.last, plain: forSecond * (overPar + float32(y.par)) * y.scale}
	for i, t := range x.threats {
		static.threats[i] = t.less(int(overPar))
		static.keys[i] = t.key()
	}
	for i, f := range x.forks[:min(closeForks, len(x.forks))] {
		static.scores[i] = int8(y.scaled(f.score()) - y.par - int(overPar))
	}
	correction := e.histories.of(p.mover()).correction(&static)
	static.value = e.walker.header.possible(p, static.plain+correctionTrust*correction)
	return static
}

// possible returns the nearest to a margin that p can end
// with: a step changes it by one tile, and there are only so many.
func (h header) possible(p *position, margin float32) float32 {
	afterPicks := (p.margin - p.left&1) * p.mover().sign()
	tiles := h.dim * h.dim
	least, most := max(afterPicks-h.steps, -tiles), min(afterPicks+h.steps, tiles)
	return max(float32(least), min(margin, float32(most)))
}

// forksToScore grows as the round ends, since a late fork then has a chance to last.
func forksToScore(left int) int {
	switch {
	case left <= 3:
		return everyFork
	case left <= 10:
		return lateForks
	}
	return earlyForks
}

type inputList []input

func (l *inputList) add(index, amount int) {
	*l = append(*l, input{index: uint16(index), amount: int16(amount)})
}

// features looks at p. The next walk overwrites the forks, and the next call the inputs.
func (e *evaluator) features(p *position, allowed *budget) (x features) {
	route := e.walker.scoredForks(p, forksToScore(p.left), allowed)
	e.seePicks(p)
	e.seeForks(route)
	e.seeThreats(route, &x)
	x.inputs = e.inputs
	x.forks = route.forks
	return x
}

// seePicks begins the inputs with those that need no walk.
func (e *evaluator) seePicks(p *position) {
	in, y := &e.inputs, &e.yardstick
	*in = (*in)[:0]
	for i, t := range &e.centre {
		if c := p.grid.at(t); c == first || c == second {
			in.add(centreInput+2*i+c.index(), inputUnit)
		}
	}
	in.add(stageInput+int(p.stage()), inputUnit)
	in.add(leftInput, min(p.left/2, mostLeft)-usualLeft)
	in.add(stepsInput, y.steps/4-usualQuarter)
	in.add(scaleInput, int((y.scale-1)*inputUnit))
	in.add(wallInput, 2*max(0, roomyDim-e.walker.header.dim))
}

// seeForks adds the inputs of the walk's first forks.
func (e *evaluator) seeForks(route *route) {
	in, y := &e.inputs, &e.yardstick
	peak, runnerUp := hopeless, hopeless
	for i, f := range route.forks[:min(seenForks, len(route.forks))] {
		steps, lead, c := e.walker.arrival(route, f)
		score := y.scaled(f.score()) - y.par
		runnerUp = max(runnerUp, min(peak, score))
		peak = max(peak, score)

		at := forkInput + i*forkInputs
		in.add(at+scoreInput, (score+y.par)/2)
		in.add(at+peakInput, peak)
		in.add(at+runnerUpInput, runnerUp-usualRunnerUp)
		in.add(at+leadInput, 2*y.scaled(lead))
		in.add(at+stepInput, min(y.scaled(steps)-stepsPerFork*i, mostSteps)/2)
		in.add(at+colourInput, -inputUnit/2*c.sign())
	}
}

// seeThreats ranks the scored forks, and adds the inputs of the best.
func (e *evaluator) seeThreats(route *route, x *features) {
	in, y := &e.inputs, &e.yardstick
	quiet := newThreat(hopeless, mostBefore, noTile) // a pick off the walk, whose score is known if the walk has ended
	if len(route.forks) < earlyForks {
		quiet = newThreat(y.scaled(1-route.margin)-y.par, mostBefore, noTile)
	}
	var top ranked
	for i := range top {
		top[i] = quiet
	}
	for i, f := range route.forks {
		t := newThreat(y.scaled(f.score())-y.par, i, f.tile())
		if i < firstThreats {
			x.threats[i] = t
		} else {
			top.add(t)
		}
	}
	copy(x.threats[firstThreats:], top[:])
	for _, t := range x.threats[:min(firstThreats, len(route.forks))] {
		top.add(t)
	}
	for rank, t := range top {
		score := max(t.score(), hopeless)
		x.top += float32(score - usualTop)
		in.add(threatInput+rank, 2*score)
		in.add(latenessInput+rank*latenesses+t.lateness(), inputUnit)
	}
	x.top /= topThreats
}

// ---- A shared grid: the net
//
// The trainer in ant_test.go learns the weights from self-play, and writes them at the
// end of this file. The last part of them is the prior's.

// The weights lie in one array, in these parts.
const (
	hiddenWeights = 0                                      // by input, then unit
	outputWeights = hiddenWeights + inputCount*hiddenUnits // by stage, then unit, then a bias
	clueWeights   = outputWeights + stages*(hiddenUnits+1) // by stage, then clue
	weightCount   = clueWeights + stages*clueCount

	hiddenUnits = 48 // more are slower, and need more games
	bankUnits   = 24 // that one loop over the inputs sums: three to a word, and eight words fit in registers
	unitBits    = 21 // of a hidden unit's sum

	inputUnit   = 16  // the amount of an input that counts as 1
	weightUnit  = 128 // the level of a weight that does
	outputScale = 4   // tiles for an output of 1; this and the next keep the weights within their range
	clueScale   = 2
	amountScale = 2 // of a clue that weighs an amount, on top of that
)

const _ = uint(-(hiddenUnits % bankUnits)) // the build fails unless the hidden units fill whole banks

// A weight is one of 91 levels, which lie closest near 0. As text it is one of
// the characters from # to ~, less the backquote.
type weight int8

type weights [weightCount]weight

const maxWeight weight = 45

func (w weight) level() int     { return int(w) + int(w)*max(int(w), -int(w))/10 }
func (w weight) value() float32 { return float32(w.level()) / weightUnit }

// decodeWeights ignores white space, which an editor may add to a pasted file.
func decodeWeights(text string) *weights {
	var all weights
	for i, c := range strings.Join(strings.Fields(text), "") {
		if c > '`' {
			c--
		}
		all[i] = weight(c-'#') - maxWeight
	}
	return &all
}

// A net has the weights in the form that the search uses. The hidden layer
// has three units to a word, so that one multiplication serves all three. A test
// proves that no position can overflow a unit with the weights that are shipped.
//
//	62    42 41    21 20     0
//	 unit 2 | unit 1 | unit 0     signed; a negative one borrows from the next
type net struct {
	hidden  [hiddenUnits / bankUnits][inputCount][bankUnits / 3]int64
	output  [stages][hiddenUnits + 1]float32
	prior   [stages]clueLevels
	bonuses [openingLeft + 1]bonus // by picks left
}

// newNet unpacks the weights, as the settings adjust them.
func newNet(all *weights, s settings) *net {
	n := new(net)
	for i, w := range all[hiddenWeights:outputWeights] {
		input, unit := i/hiddenUnits, i%hiddenUnits
		level := round32(float32(w.level()) * s.inputFactor(input))
		word := &n.hidden[unit/bankUnits][input][unit%bankUnits/3]
		*word += int64(level) << (unit % 3 * unitBits)
	}
	for i, w := range all[outputWeights:clueWeights] {
		n.output[i/(hiddenUnits+1)][i%(hiddenUnits+1)] = w.value() * outputScale
	}
	for i, w := range all[clueWeights:] {
		kind := i % clueCount
		n.prior[i/clueCount][kind] = int16(round32(s.clueLevel(kind, float32(w.level()))))
	}
	for left := range n.bonuses {
		n.bonuses[left] = s.bonusAt(left)
	}
	return n
}

func (s *settings) inputFactor(input int) float32 {
	switch {
	case input < stageInput:
		return s.centreFactor
	case input >= forkInput && (input-forkInput)%forkInputs == leadInput:
		return s.leadFactor
	case input >= forkInput && (input-forkInput)%forkInputs == stepInput:
		return s.stepFactor
	}
	return 1
}

// clueLevel adjusts the learned level of a kind of clue.
func (s *settings) clueLevel(kind int, level float32) float32 {
	const perLogit = weightUnit / clueScale
	level *= s.sharpness
	switch {
	case kind == historyClue:
		return level * s.historyFactor
	case kind >= nearClue && kind < tileClue:
		return level + perLogit*s.nearLift
	case kind >= placeClue && kind < placeClue+firstThreats:
		return level + perLogit*(s.forkLift+s.firstForkLift)
	case kind >= placeClue && kind < partClue:
		return level + perLogit*s.forkLift
	case kind >= scoreClue && kind < centreClue:
		return level * s.scoreFactor
	case kind >= threatClue && kind < meetsClue:
		return level + perLogit*s.threatLift
	case kind >= meetsClue:
		return level * s.walkFactor
	}
	return level
}

// An input is one of the net's. One that is not listed has the amount 0.
type input struct {
	index  uint16
	amount int16
}

// predict runs the net: one hidden layer of ReLUs, and an output for each stage.
// It returns the second player's margin over par, as the yardstick scales it.
func (n *net) predict(inputs []input, s stage) (sum float32) {
	const (
		ones  = 1 | 1<<unitBits | 1<<(2*unitBits)
		half  = 1 << (unitBits - 1)
		zeros = half * ones // half its range in each unit, so that none borrows in the end
	)
	for bank := range n.hidden {
		rows := &n.hidden[bank]
		// The words have names, since Go keeps no array in registers.
		var a, b, c, d, e, f, g, h int64 = zeros, zeros, zeros, zeros, zeros, zeros, zeros, zeros
		for _, in := range inputs {
			row, x := &rows[in.index], int64(in.amount)
			a += row[0] * x
			b += row[1] * x
			c += row[2] * x
			d += row[3] * x
			e += row[4] * x
			f += row[5] * x
			g += row[6] * x
			h += row[7] * x
		}
		for i, word := range [...]int64{a, b, c, d, e, f, g, h} {
			positive := word >> (unitBits - 1) & ones
			word &= positive * (half - 1) // the ReLU: what each unit has above half, or else 0
			out := (*[3]float32)(n.output[s][bankUnits*bank+3*i:])
			sum += float32(word&(half-1))*out[0] +
				float32(word>>unitBits&(half-1))*out[1] +
				float32(word>>(2*unitBits))*out[2]
		}
	}
	return sum/(weightUnit*inputUnit) + n.output[s][hiddenUnits]
}

// A stage is twice the phase of the round, plus 1 if the second player is to move.
// Phase 0 is the last three picks, and phase 5 the opening.
type stage int

const stages = 12

func (p *position) stage() stage {
	const phaseByLeft = "000011222233333344444444445"
	phase := int(phaseByLeft[min(p.left, openingLeft)] - '0')
	return stage(2*phase + p.mover().index())
}

// ---- A shared grid: the fast walk
//
// A pick changes the walk only from the step that first meets it, and then
// beyond all recognition. So the one thing asked here is: where does the walk
// meet white tiles, and how would it end if each of them were picked? Three
// things make that fast. A table takes an ant through a whole block at once, two
// steps on average. Each pick's walk starts where it forks from the main one.
// And eight walks advance in one loop, since each alone waits on its own loads.

// A runner is an ant about to cross a block, in one word, so that a crossing is
// one addition. A crossing that it has too few steps for turns it negative.
//
//	63       48 47     32 31         16   12      11 10    9 8    7   0
//	steps left | despair | block index | colour | heading | corner | finds
//
// Finds is 0 until it enters the block, and then has the block's tiles: such a runner is called a hop.
//
// Its gain is what the walk has added to the first player's margin. Its despair is zeroGain, plus four times
// the gain, less the steps left. So despair rises unless the second player wins a tile in every four steps, and
// at 2^15 the walk is given up. Only a walk that begins with a handicap, added to its gain, gets so far.
type runner int64

const (
	poseShift = 8
	poses     = 32                 // by corner, heading and colour
	crossings = poses << poseShift // pairs of a pose and a block

	blockUnit runner = 1 << 16
	gainUnit  runner = 4 << 32
	stepUnit  runner = 1<<48 - 1<<32
	ended     runner = -1<<63 | 1<<47 // either bit ends a walk

	zeroGain = 1 << 14
	lostGain = (1<<15 - zeroGain) / 4 // at which a walk with no steps left is given up

	longestCrossing = 7  // steps
	lanes           = 60 // walks in a batch
	abreast         = 8  // walks in race's loop, which names each; more no longer fit in registers
)

// laneBlocks is from one lane's grid to the next. At a power of two their centres would compete in the cache.
const laneBlocks = maxBlocks + 64

// The build fails unless each of these fits its type.
const (
	_ = uint(maxBlocks - (maxDim/2+1)*(maxDim/2+2)) // the largest grid, in its blocks
	_ = uint16(abreast + lanes*laneBlocks)          // the lanes' grids, in a runner's block index
	_ = int16(maxSteps + 1)                         // a step into a wall, in its steps left
	_ = uint(abreast-8) + uint(8-abreast)           // race's runners, in their names
)

func poseOf(a ant) runner {
	corner := a.row&1<<1 | a.col&1
	return runner(a.colour.index()<<4|a.heading<<2|corner) << poseShift
}

// antIn inverts poseOf, for the block at row 0 and col 0.
func antIn(pose int) ant {
	return ant{row: pose >> 1 & 1, col: pose & 1, heading: pose >> 2 & 3, colour: first + colour(pose>>4)}
}

func (h header) newRunner() runner {
	a := h.newAnt()
	at := h.tile(a.row, a.col).block()
	return poseOf(a) + runner(at)*blockUnit + zeroGain<<32 + runner(h.steps)*stepUnit
}

// A runner's gainBits are its despair with the steps added back.
func (r runner) gainBits() uint16 { return uint16(r>>32 + r>>48) }

func (r runner) block() uint32    { return uint32(r) >> 16 }
func (r runner) gain() int        { return (int(r.gainBits()) - zeroGain) >> 2 }
func (r runner) stepsLeft() int   { return int(r >> 48) }
func (r runner) finds() block     { return block(r) }
func (r runner) crossing() uint32 { return uint32(r) % crossings }

// A fork is listed if the walk meets it, or would in the block where it ends. Only scoreForks sets its score.
//
//	63  48 31              16 13             12 11  0
//	score | index of its hop | steps into that | tile
type fork int64

func (f fork) tile() tile { return tile(f) % maxTiles }
func (f fork) steps() int { return int(f >> 12 & 3) }
func (f fork) hop() int   { return int(uint16(f >> 16)) }
func (f fork) score() int { return int(f >> 48) }

// A trail is what a walk has done so far.
type trail struct {
	painted grid
	met     grid // as a set of tiles
}

func (t *trail) begin(blocks []block) {
	copy(t.painted[:], blocks)
	met := t.met[:len(blocks)]
	for i := range met {
		met[i] = 0
	}
}

// cross takes r through its block. It returns the hop, the white tiles that the
// walk meets there for the first time, and the runner that leaves.
func (t *trail) cross(w *walker, r runner) (hop runner, fresh corners, next runner) {
	at := r.block() % maxBlocks
	hop = r | runner(t.painted[at])
	crossing := hop.crossing()
	next = hop + w.advance[crossing]
	fresh = w.whites[crossing] &^ corners(t.met[at])
	t.met[at] |= block(w.meets[crossing])
	t.painted[at] = w.leaves[crossing]
	return hop, fresh, next
}

// A route is the walk of a position, as far as it was traced. A walker has one, which its next trace overwrites.
type route struct {
	hops   []runner
	forks  []fork // in the order met
	start  int    // the first player's margin before the walk, less the walk's handicap
	margin int    // the first player's, if the walk was traced to its end
	trail  trail
}

// tiles lists the forks' in a slice of their own.
func (r *route) tiles() []tile {
	tiles := make([]tile, len(r.forks))
	for i, f := range r.forks {
		tiles[i] = f.tile()
	}
	return tiles
}

// A walker has the tables for one header, and the memory that walks need.
type walker struct {
	// By crossing. In meets, the bit above a corner's is set if the ant comes there in the second colour.
	advance [crossings]runner // to add to a hop
	leaves  [crossings]block
	meets   [crossings]corners                   // that the ant stands on
	whites  [crossings]corners                   // those of them that it finds white
	gains   [crossings][longestCrossing + 1]int8 // by steps taken

	// By pose and set of corners: those in the order met. An ant that stays in a block goes round it.
	circuits [poses][allCorners + 1][4]fork

	painted  grid           // the grid as the route has it at a fork
	grids    [1 << 16]block // abreast walls for idle runners to stand in, then a grid for each lane
	queue    [1 << 8]runner // the lanes' runners, then idle ones
	finished [1 << 8]runner // each walk's last hop, at the index that started had when it ended
	started  uint8          // the index in the queue of the latest runner to start

	header header
	route  route

	// Room for the route's lists.
	hops  [maxSteps + 1]runner
	forks [maxTiles + 3]fork
}

func newWalker(h header) *walker {
	w := &walker{header: h}
	for crossing := range w.advance {
		w.tabulate(crossing)
	}
	for pose := range w.circuits {
		for set := corners(0); set < allCorners; set++ {
			circuit := w.circuits[pose][set][:0]
			for _, f := range w.circuits[pose][allCorners] {
				if set&corners(f.tile().paint(first)) != 0 {
					circuit = append(circuit, f)
				}
			}
		}
	}
	// No ant enters a top corner heading up, which is pose 0. So that pose can be idle in a wall for ever.
	w.advance[wallBlock] = -runner(wallBlock)
	for i := 0; i < abreast; i++ {
		w.grids[i] = wallBlock
	}
	return w
}

// tabulate fills in one crossing. One that meets a wall takes more steps than any walk has.
func (w *walker) tabulate(crossing int) {
	b, pose := block(crossing), crossing>>poseShift
	a := antIn(pose)
	gain, steps := 0, 0
	for (header{dim: 2}).has(a.row, a.col) {
		corner := tile(2*a.row + a.col)
		on := b.at(corner)
		if on == wall {
			steps = maxSteps + 1
			break
		}
		if steps < 4 {
			w.meets[crossing] |= corners(corner.paint(first | a.colour&second))
			w.circuits[pose][allCorners][steps] = fork(steps)<<12 | fork(corner)
		}
		var leaves colour
		a, leaves = a.step(on)
		b ^= corner.paint(on ^ leaves)
		gain += leaves.sign() - on.sign()
		steps++
		for n := steps; n <= longestCrossing; n++ {
			w.gains[crossing][n] = int8(gain)
		}
	}
	turn := poseOf(a) - runner(crossing) // which also takes out what the hop found
	move := a.row>>1*w.header.stride() + a.col>>1
	w.advance[crossing] = turn + runner(move)*blockUnit + runner(gain)*gainUnit - runner(steps)*stepUnit
	w.leaves[crossing] = b
	w.whites[crossing] = w.meets[crossing] & block(crossing).whiteCorners()
}

// finalGain is that of a walk that ends within this hop.
func (w *walker) finalGain(hop runner) int {
	steps := min(hop.stepsLeft(), longestCrossing) & longestCrossing // the mask spares a bounds check
	return hop.gain() + int(w.gains[hop.crossing()][steps])
}

// everyFork is more forks than any walk has: ask for so many to walk to the end.
const everyFork = maxTiles

// trace returns the route of p as it stands, and stops once it has met enough forks.
func (w *walker) trace(p *position, enough int) *route { return w.traceFrom(0, p, enough) }

// traceHopefully is like trace, but gives the walk up once the second player could not beat the least margin even
// by winning a tile in every four steps. So does scoreForks on its route. A walk counts as ending where it is given up.
func (w *walker) traceHopefully(least int, p *position, enough int) *route {
	return w.traceFrom(lostGain+p.margin+least, p, enough)
}

// traceFrom has no branch to mispredict: it writes down four forks for every hop, and keeps those that there are.
func (w *walker) traceFrom(handicap int, p *position, enough int) *route {
	route := &w.route
	route.start = p.margin - handicap
	route.trail.begin(p.grid[:w.header.blocks()])
	r, found := w.header.newRunner()+runner(handicap)*gainUnit, 0
	for i := 0; ; i++ {
		hop, fresh, next := route.trail.cross(w, r)
		w.hops[i] = hop

		base := fork(i)<<16 | fork(4*hop.block())
		met, n := &w.circuits[hop.crossing()>>poseShift][fresh&allCorners], uint(found)%maxTiles
		w.forks[n] = base + met[0]
		w.forks[n+1] = base + met[1]
		w.forks[n+2] = base + met[2]
		w.forks[n+3] = base + met[3]
		found += bits.OnesCount8(uint8(fresh))
		if next&ended != 0 || found >= enough {
			route.hops = w.hops[:i+1]
			route.forks = w.forks[:min(found, enough)]
			route.margin = route.start + w.finalGain(hop)
			return route
		}
		r = next
	}
}

// arrival tells of the ant on a fork: the steps that it has taken, the lead, and its colour.
func (w *walker) arrival(route *route, f fork) (steps, lead int, c colour) {
	hop := route.hops[f.hop()]
	steps = w.header.steps - hop.stepsLeft() + f.steps()
	lead = -hop.gain() - int(w.gains[hop.crossing()][f.steps()])
	c = first + block(w.meets[hop.crossing()]).at(f.tile())/second
	return steps, lead, c
}

// scoredForks is trace, with the forks scored.
func (w *walker) scoredForks(p *position, enough int, allowed *budget) *route {
	route := w.trace(p, enough)
	w.scoreForks(p, route, route.forks, allowed)
	return route
}

// scoreForks gives some forks of p's route, which are in the order met, the margin that
// the second player would have by picking each last. Each walk is one unit of work.
func (w *walker) scoreForks(p *position, route *route, forks []fork, allowed *budget) {
	size := w.header.blocks()
	copy(w.painted[:size], p.grid[:])
	replayed := 0 // hops of the route that painted has had
	for rest := forks; len(rest) > 0; {
		batch := rest[:min(len(rest), lanes)]
		rest = rest[len(batch):]
		for lane, f := range batch {
			for ; replayed < f.hop(); replayed++ {
				hop := route.hops[replayed]
				w.painted[hop.block()%maxBlocks] = w.leaves[hop.crossing()]
			}
			hop, offset := route.hops[f.hop()], abreast+lane*laneBlocks
			copy(w.grids[offset:], w.painted[:size])
			w.grids[offset+f.tile().block()] = hop.finds() | f.tile().paint(second)
			w.queue[lane] = hop - runner(hop.finds()) + runner(offset)*blockUnit
		}
		w.race(len(batch))
		for _, hop := range w.finished[abreast-1:][:len(batch)] {
			lane := (hop.block() - abreast) / laneBlocks
			score := 1 - route.start - w.finalGain(hop)
			batch[lane] |= fork(score) << 48
		}
	}
	allowed.spend(1 + len(forks))
}

// race runs the first n of the queue up to the blocks where their walks end.
func (w *walker) race(n int) {
	for i := 0; i < abreast; i++ {
		w.queue[n+i] = runner(i) * blockUnit
	}
	// The runners have names, since Go keeps no array in registers.
	a, b := w.queue[0], w.queue[1]
	c, d := w.queue[2], w.queue[3]
	e, f := w.queue[4], w.queue[5]
	g, h := w.queue[6], w.queue[7]
	w.started = abreast - 1
	for w.started != uint8(n+abreast-1) { // until only the idle ones run
		a = w.cross(a)
		b = w.cross(b)
		c = w.cross(c)
		d = w.cross(d)
		e = w.cross(e)
		f = w.cross(f)
		g = w.cross(g)
		h = w.cross(h)
	}
}

// cross takes r through its block, or retires it for the next in the queue. It must stay small enough to
// be inlined. It spells out block and crossing, as an inlined call can leave an idle instruction behind.
func (w *walker) cross(r runner) runner {
	at := uint32(r) >> 16
	hop := r | runner(w.grids[at])
	crossing := uint32(hop) % crossings
	w.grids[at] = w.leaves[crossing]
	r = hop + w.advance[crossing]
	if r&ended != 0 {
		w.finished[w.started] = hop
		w.started++
		r = w.queue[w.started]
	}
	return r
}

// quietTile returns a pick that p allows and its whole route does not meet, as far up as can be, or noTile.
func (w *walker) quietTile(p *position, route *route) tile {
	for t, end := w.header.tile(0, 0), tile(4*w.header.blocks()); t < end; t++ {
		if route.trail.met.at(t) == white && p.allows(t) {
			return t
		}
	}
	return noTile
}

// lastPick returns the best that p allows the second player, and the margin that it
// ends the round with. With no white tile left, it is noTile.
func (w *walker) lastPick(p *position, allowed *budget) (pick tile, best int) {
	route := w.scoredForks(p, everyFork, allowed)
	pick = w.quietTile(p, route)
	best = -route.margin
	if pick != noTile {
		best++
	}
	for _, f := range route.forks {
		if (pick == noTile || f.score() > best) && p.allows(f.tile()) {
			pick, best = f.tile(), f.score()
		}
	}
	return pick, best
}

// ---- Tool: pictures of a grid

// showEnding pictures the walk and gives the score, once we have made our last pick.
func (g *antGame) showEnding() {
	if g.kind != autoGrid {
		g.explain(g.round.ending(g.kind))
		return
	}
	g.explain("on an own grid, " + g.round.ending(ownGrid))
	g.explain("on a shared grid, " + g.round.ending(sharedGrid))
}

// ending takes a pick that the opponent has still to make on a shared grid to be its best.
func (r round) ending(kind gridKind) string {
	p := r.position(kind)
	if kind == ownGrid {
		return fmt.Sprintf("%sscore %d", r.ourPicture(p), r.score(kind))
	}
	forecast := ""
	if r.seat == first && r.count(&p.grid, white) > 0 {
		reply, _ := newWalker(r.header).lastPick(&p, &budget{})
		r = r.turned().after(reply)
		forecast = fmt.Sprintf(" (forecast: the opponent's best last pick is %s)", r.name(reply))
	}
	score := fmt.Sprintf("score %d to %d", r.score(kind), r.turned().score(kind))
	return r.ourPicture(r.position(kind)) + score + forecast
}

// ourPicture shows the mover the part of the grid that the ant visits.
func (h header) ourPicture(p position) string {
	_, stood := h.walk(p.grid)
	area := h.around(&stood)
	caption := fmt.Sprintf("rows %d-%d, cols %d-%d, before and after the walk; O is ours, and paint is small:\n",
		area.top, area.bottom, area.left, area.right)
	return caption + h.picture(&p, area, 'O', 'X', nil)
}

type rectangle struct{ top, bottom, left, right int }

// around is the smallest rectangle with the centre and the coloured tiles of the grids.
func (h header) around(grids ...*grid) rectangle {
	centre := h.dim / 2
	area := rectangle{top: centre, bottom: centre, left: centre, right: centre}
	for _, g := range grids {
		for _, t := range append(h.tilesOf(g, first), h.tilesOf(g, second)...) {
			row, col := h.rowCol(t)
			area.top, area.bottom = min(area.top, row), max(area.bottom, row)
			area.left, area.right = min(area.left, col), max(area.right, col)
		}
	}
	return area
}

// picture shows an area of p before and after the walk, side by side. A pick is its player's
// letter, and the ant's paint that letter in small. A mark stands for its tile before the walk.
func (h header) picture(p *position, area rectangle, mover, other rune, marks map[tile]rune) string {
	after, stood := h.walk(p.grid)
	letters := map[colour]rune{white: '.', p.mover(): mover, p.mover().other(): other}
	before := area.draw(func(row, col int) rune {
		t := h.tile(row, col)
		if mark, found := marks[t]; found {
			return mark
		}
		return letters[p.grid.at(t)]
	})
	walked := area.draw(func(row, col int) rune {
		t := h.tile(row, col)
		if stood.at(t) != white {
			return unicode.ToLower(letters[after.at(t)])
		}
		return letters[after.at(t)]
	})
	text := ""
	for i := range before {
		text += before[i] + "  " + walked[i] + "\n"
	}
	return text
}

// draw returns lines of one length: the column numbers, which read downwards, and then the numbered rows.
func (area rectangle) draw(symbol func(row, col int) rune) (lines []string) {
	addLine := func(label string, symbol func(col int) rune) {
		line := fmt.Sprintf("%4s", label)
		for col := area.left; col <= area.right; col++ {
			line += " " + string(symbol(col))
		}
		lines = append(lines, line)
	}
	digit := func(col, place int) rune { return rune(fmt.Sprintf("%2d", col)[place]) }
	if area.right >= 10 {
		addLine("", func(col int) rune { return digit(col, 0) })
	}
	addLine("", func(col int) rune { return digit(col, 1) })
	for row := area.top; row <= area.bottom; row++ {
		addLine(fmt.Sprint(row), func(col int) rune { return symbol(row, col) })
	}
	return lines
}

// ---- Tool: the review's question

const maxReviewed = 16 << 20 // bytes; the site's replays have a few million

// A question is what -review is asked. What is not given is zero.
type question struct {
	file       string
	header     header
	from, only turn
}

// Set reads the value of a flag, which is written D/P/S.
func (h *header) Set(text string) error {
	values := integers(text)
	if len(values) != 3 {
		return fmt.Errorf("%s is not D/P/S: dimension, picks and steps", quote(text))
	}
	if cause := impossible(values); cause != "" {
		return errors.New(cause)
	}
	*h = headerOf(values)
	return nil
}

// Set reads the value of a flag: 58, or 2:28, or round 2 pick 28 as the report has it.
func (t *turn) Set(text string) error {
	spaced := strings.NewReplacer("round", " ", "pick", " ", ":", " ", ".", " ").Replace(strings.ToLower(text))
	switch numbers := integers(spaced); {
	case len(numbers) == 1 && numbers[0] > 0:
		*t = turn{number: numbers[0]}
	case len(numbers) == 2 && (numbers[0] == 1 || numbers[0] == 2) && numbers[1] > 0:
		*t = turn{round: numbers[0], number: numbers[1]}
	default:
		return errors.New("want 1 or more, or a round and its pick, like 2:28")
	}
	return nil
}

// review reports on one game.
func (asked question) review(c *console) error {
	game, err := asked.read(c)
	if err != nil {
		return err
	}
	r, err := newReport(c, game, asked, c.progress())
	if err != nil {
		return err
	}
	_, err = io.WriteString(c.out, r.write())
	return err
}

var (
	errNoGame = errors.New("this is no record or replay of an ant game in UTF-8; " +
		"it may be the site's error, an archive, a list of replays, or a board among games")
	errTextLog = errors.New("this is the site's log of a game as text: download it with format=json")

	otherFormat = regexp.MustCompile(`^(<|PK|\x1f|\[\s*\{)`) // a web page, zip, gzip or a JSON list
	textLog     = regexp.MustCompile(`^game \d+\s(?s:.*)frame \d+ agent`)
)

// read hands the input to the reader of its kind. A terminal's comes line by line, so that a mistake
// can be put right. If the first line is of no game, it leaves the console there and returns errNoGame.
func (asked question) read(c *console) (reading, error) {
	if !c.typed {
		whole, err := asked.contents(c.in)
		if err != nil {
			return reading{}, err
		}
		switch text := visible(whole); {
		case strings.HasPrefix(text, "{"):
			return readReplay(text, asked.header, c.grid)
		case textLog.MatchString(text):
			return reading{}, errTextLog
		case otherFormat.MatchString(text):
			return reading{}, fmt.Errorf("%s: %v", quote(text), errNoGame) // nor a board
		}
		c.scanner = scanLines(strings.NewReader(whole))
	}
	said := new(comments)
	c.comment = said.read
	if err := firstLine(c, "a board, a record or a replay"); err != nil {
		return reading{}, err
	}
	if !looksLikeHeader(c.text) || isMostlySquares(c.text) {
		return reading{}, fmt.Errorf("line %d: %s: %w", c.number, quote(c.text), errNoGame)
	}
	return readRecord(c, asked.header, said)
}

// contents is the file's, or with none stdin's.
func (asked question) contents(in io.Reader) (string, error) {
	if asked.file != "" {
		file, err := os.Open(asked.file)
		if err != nil {
			return "", fmt.Errorf("%s: %w", quote(asked.file), errors.Unwrap(err))
		}
		defer file.Close()
		in = file
	}
	data, err := io.ReadAll(io.LimitReader(in, maxReviewed+1))
	if len(data) > maxReviewed {
		return "", errors.New("the input is over the limit of 16 MB")
	}
	return string(data), err
}

// picks lists the indices of those that are asked about.
func (asked question) picks(game record) (indices []int, _ error) {
	begin := asked.from
	if asked.only != (turn{}) {
		begin = asked.only
	}
	if begin.round > 0 && begin.number > game.perRound() {
		return nil, fmt.Errorf("%v is past the round's end: a round has %d picks", begin, game.perRound())
	}
	from := max(0, begin.round-1)*game.perRound() + max(0, begin.number-1)
	for i := from; i < len(game.picks); i++ {
		indices = append(indices, i)
	}
	switch {
	case asked.only == turn{}:
		return indices, nil
	case indices == nil:
		return nil, fmt.Errorf("pick %d is past the game's end: it has %s", from+1, counted(len(game.picks), "pick"))
	}
	return indices[:1], nil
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
	switch {
	case asked.file == "":
		return command + " # with the same input"
	case asked.file[0] == '-':
		return command + " " + shellQuote("./"+asked.file)
	}
	return command + " " + shellQuote(asked.file)
}

// longer has ten times the search, as far as the tree has room for it.
func (opts options) longer() options {
	opts.time *= 10
	opts.work = max(opts.work, 10*min(opts.work, mostWork/10))
	return opts
}

// shellQuote is a path as one word of sh. One that a terminal might not show as it is gets spelt out for printf.
func shellQuote(path string) string {
	if strings.IndexFunc(path, func(r rune) bool { return !isPrintable(r) }) < 0 {
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	kept := strings.TrimRight(path, "\n") // sh would drop those, so a pattern stands for them
	spelt := ""
	for _, b := range []byte(kept) {
		if b < ' ' || b > '~' || strings.ContainsRune(`'\%!`, rune(b)) {
			spelt += fmt.Sprintf(`\%03o`, b)
		} else {
			spelt += string(rune(b))
		}
	}
	return `"$(printf '` + spelt + `')"` + strings.Repeat("?", len(path)-len(kept))
}

// ---- Tool: a saved game

// A side plays a whole game. A opens round one, and B round two.
type side int

const (
	sideA side = iota
	sideB
)

func (s side) String() string { return string(s.letter()) }
func (s side) letter() rune   { return 'A' + rune(s) }
func (s side) other() side    { return 1 - s }

// marginOfA turns a margin of this side into A's.
func (s side) marginOfA(own float32) float32 {
	if s == sideB {
		return 0 - own // and not -own, which would make -0 of 0
	}
	return own
}

// A turn is a pick's round and its number in that, both from 1. With round 0 the number counts over both.
type turn struct{ round, number int }

func (t turn) String() string { return fmt.Sprintf("round %d pick %d", t.round, t.number) }
func (t turn) opener() side   { return side(t.round - 1) }

func (t turn) seat() colour {
	if t.number%2 == 0 {
		return second
	}
	return first
}

func (t turn) side() side {
	if t.seat() == second {
		return t.opener().other()
	}
	return t.opener()
}

// A record is a saved game, of two rounds.
type record struct {
	header header
	kind   gridKind  // own or shared
	names  [2]string // by side, where known
	picks  []tile
}

func (r record) perRound() int  { return 2 * r.header.picks }
func (r record) finished() bool { return len(r.picks) == 2*r.perRound() }

func (r record) name(who side) string {
	if r.names[who] == "" {
		return "unnamed"
	}
	return quote(r.names[who])
}

func (r record) turn(index int) turn {
	return turn{round: index/r.perRound() + 1, number: index%r.perRound() + 1}
}

// due is the turn of the next pick.
func (r record) due() turn { return r.turn(len(r.picks)) }

// round is one that a side opens, as it stood after so many of the game's picks.
func (r record) round(opener side, picks int) round {
	view := round{header: r.header, seat: first}
	for i := int(opener) * r.perRound(); i < picks && !view.over(); i++ {
		view.ours = append(view.ours, r.picks[i])
		view = view.turned()
	}
	return view
}

// before is the round in which the pick with this index is to be made.
func (r record) before(index int) round { return r.round(r.turn(index).opener(), index) }

// viewOf is a round as far as it went, with one side as the mover.
func (r record) viewOf(who, opener side) round {
	view := r.round(opener, len(r.picks))
	if (view.seat == first) != (who == opener) {
		return view.turned()
	}
	return view
}

// tiles counts a finished round, by side.
func (r record) tiles(opener side) [2]int {
	ofA := r.viewOf(sideA, opener)
	return [2]int{sideA: ofA.score(r.kind), sideB: ofA.turned().score(r.kind)}
}

// totals counts the finished rounds, by side.
func (r record) totals() (totals [2]int) {
	for opener := sideA; int(opener) < len(r.picks)/r.perRound(); opener++ {
		for who, tiles := range r.tiles(opener) {
			totals[who] += tiles
		}
	}
	return totals
}

// leader is the side with the higher total, if there is one.
func (r record) leader() (who side, found bool) {
	totals := r.totals()
	if totals[sideB] > totals[sideA] {
		return sideB, true
	}
	return sideA, totals[sideA] > totals[sideB]
}

// outcome says who wins, by what call makes of its side.
func (r record) outcome(call func(side) string) string {
	if winner, found := r.leader(); found {
		return call(winner) + " wins"
	}
	return "draw"
}

func (r record) result(call func(side) string) string {
	totals := r.totals()
	return fmt.Sprintf("A %d, B %d; %s", totals[sideA], totals[sideB], r.outcome(call))
}

// add appends a pick, or says why it cannot come next.
func (r *record) add(pick []int) (cause string) {
	switch {
	case r.finished() && len(pick) == 2:
		return fmt.Sprintf("a pick too many: the game ended after %d; ", len(r.picks)) +
			"the answer to -2 -2 is no pick, and may need deleting"
	case len(pick) == 3 || len(pick) == 1 && r.finished():
		return "a pick is two integers; if this is the header of a second game, give each game a file of its own"
	case r.finished():
		return "the game has ended, and a remark needs a # before it"
	case len(pick) != 2:
		return "a pick is two integers, row and col"
	case !r.header.has(pick[0], pick[1]):
		return "the tile is off the grid"
	}
	t, now := r.header.tile(pick[0], pick[1]), r.before(len(r.picks))
	switch {
	case !now.allows(ownGrid, t):
		return "the tile is already taken"
	case !now.allows(r.kind, t):
		return "the tile is already taken; if each player had its own grid, pass -grid own"
	}
	r.picks = append(r.picks, t)
	return ""
}

func (r round) allows(kind gridKind, pick tile) bool {
	p := r.position(kind)
	return p.allows(pick)
}

// A reading is what the review's input is taken to mean.
type reading struct {
	record
	why       string // the grid is of its kind
	ended     bool   // with a score: after two rounds, or in a replay after one
	forfeit   string // how, if a side did
	forfeiter side

	// What else the input allows.
	otherGrid string // the result there, if the grid is a guess and that names another winner
	doubt     string // of a replay's header or grid, if several fit

	site *replay // if the game came from there
}

func (g reading) forfeited(who side, how string) reading {
	g.ended = false
	g.forfeiter = who
	g.forfeit = fmt.Sprintf("%v, %s, %s", who, g.name(who), how)
	return g
}

// possibleKinds has the likelier first.
func (h header) possibleKinds(flag gridKind) (kinds []gridKind, why string) {
	switch {
	case flag != autoGrid:
		return []gridKind{flag}, "-grid says so"
	case h.dim == woodDim:
		return []gridKind{ownGrid, sharedGrid}, fmt.Sprintf("a guess, as the dimension is %d", woodDim)
	}
	return []gridKind{sharedGrid, ownGrid}, fmt.Sprintf("a guess, as the dimension is not %d", woodDim)
}

// ---- Tool: reading a record
//
// A record is the header, then every pick in the order played, a line each, and
// may stop anywhere. A # starts a comment. Every release must go on reading that.
// Four comments are read. They give the kind of grid, the players in either of two forms, and a forfeit:
//
//	# the grid was own
//	# A is "./new", and B is "./old"
//	# toadant is A, and B is "./old"
//	# B forfeits: it has quit

// readRecord reads on from the header at which c stands. That must be the given one, unless it is zero.
// The console fills in what the comments have said.
func readRecord(c *console, given header, said *comments) (reading, error) {
	h, err := readHeader(c)
	if err != nil {
		return reading{}, err
	}
	if given != (header{}) && given != h {
		if err := c.retry(fmt.Sprintf("the record's header is %v, and -header says %v", h, given)); err != nil {
			return reading{}, err
		}
		return readRecord(c, given, said)
	}
	g := reading{record: record{header: h, kind: c.grid}}
	if c.grid == autoGrid {
		g.kind = ownGrid // which allows most, until the comments are known
	}
	twice, err := g.readPicks(c, said)
	if err != nil {
		return reading{}, err
	}
	g.names = said.names
	g.ended = g.finished()
	if said.forfeited {
		last := g.turn(min(len(g.picks), 2*g.perRound()-1))
		g = g.forfeited(said.forfeiter, fmt.Sprintf("failed at %v: %s", last, quote(said.cause)))
	}

	kinds, why := h.possibleKinds(c.grid)
	switch {
	case c.grid != autoGrid:
		g.why = why
	case said.kind == sharedGrid && twice != nil:
		return reading{}, twice.fault
	case said.kind != "":
		g.kind, g.why = said.kind, "the record says so"
	case twice != nil:
		g.why = "both sides picked " + h.name(twice.tile)
	default:
		g.kind, g.why = kinds[0], why
		other := record{header: h, kind: kinds[1], picks: g.picks}
		if other.outcome(side.String) != g.outcome(side.String) {
			g.otherGrid = fmt.Sprintf("with -grid %s it is %s", other.kind, other.result(side.String))
		}
	}
	return g, nil
}

// A clash is a tile that both sides have picked, which a shared grid does not allow.
type clash struct {
	tile  tile
	fault error // if the grid should be said to be shared
}

// readPicks adds the rest of the input, and returns its first clash or nil.
func (r *record) readPicks(c *console, said *comments) (twice *clash, _ error) {
	const taken = "the tile is already taken, and the record says that the grid was shared"
	for c.next() {
		index := len(r.picks)
		cause := r.add(integers(c.text))
		clashes := cause == "" && contains(r.before(index).theirs, r.picks[index])
		switch {
		case clashes && c.typed && c.grid == autoGrid && said.kind == sharedGrid:
			r.picks = r.picks[:index]
			cause = taken
		case clashes && twice == nil:
			twice = &clash{tile: r.picks[index], fault: c.fault(taken + "; if it was not, pass -grid own")}
		}
		if cause == "" {
			continue
		}
		if err := c.mistake(cause); err != nil {
			return nil, err
		}
	}
	return twice, c.err
}

// comments are what those of a record have said so far.
type comments struct {
	kind      gridKind
	names     [2]string // by side
	forfeited bool
	forfeiter side
	cause     string
}

const (
	namePattern  = `("(?:[^"\\]|\\.)*"|[^,]+)`                          // in quotes, or up to a comma
	causePattern = `[\s\pZ]*(?:header \S+, round \d+, pick \d+: )?(.*)` // less the arena's word of where it was
)

var (
	gridComment    = commentPattern(`the grid was (own|shared)\b`)
	forfeitComment = commentPattern(`([AB]) forfeits(?:$|[\s\pZ]*\pP` + causePattern + `)`)
	namesComment   = commentPattern(`A is ` + namePattern + `(?:\.\.\.)?, and B is ` + namePattern)
	rivalComment   = commentPattern(`toadant is [AB], and ([AB]) is ` + namePattern)
)

// commentPattern matches a comment's start in capitals or not, with any white space for a space.
func commentPattern(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^` + strings.ReplaceAll(pattern, " ", `[\s\pZ]+`))
}

func (said *comments) read(comment string) {
	comment = strings.TrimSpace(comment)
	if found := gridComment.FindStringSubmatch(comment); found != nil {
		said.kind = sharedGrid
		if strings.EqualFold(found[1], "own") {
			said.kind = ownGrid
		}
	} else if found := forfeitComment.FindStringSubmatch(comment); found != nil {
		said.forfeited = true
		said.forfeiter = sideOf(found[1])
		said.cause = found[2]
	} else if found := namesComment.FindStringSubmatch(comment); found != nil {
		said.names = [2]string{sideA: plainName(found[1]), sideB: plainName(found[2])}
	} else if found := rivalComment.FindStringSubmatch(comment); found != nil {
		rival := sideOf(found[1])
		said.names[rival] = plainName(found[2])
		said.names[rival.other()] = "toadant"
	}
}

func sideOf(letter string) side {
	if strings.ToUpper(letter) == "B" {
		return sideB
	}
	return sideA
}

func plainName(written string) string {
	if plain, err := strconv.Unquote(written); err == nil {
		return plain
	}
	return strings.TrimSpace(written)
}

// ---- Tool: reading a replay
//
// A replay is the JSON that CodinGame serves for a game. It has each seat's answers and score, but
// not the kind of grid, and the header only if it has kept our bot's stderr, which a ranked game does not.

// A download has the few fields of the site's that a review needs. Its
// arrays drop what is past their length, so memory stays near the input's size.
type download struct {
	Success, GameResult, Log *download // some addresses wrap it
	Frames, Tooltips         json.RawMessage
	Errors                   json.RawMessage // only a referee's log has these
	Scores                   [3]*float64     // by seat, from 0
	Agents                   [2]agent
}

func (d *download) unwrapped() *download {
	for _, inner := range []*download{d.Success, d.GameResult, d.Log} {
		if inner != nil {
			return inner.unwrapped()
		}
	}
	return d
}

type agent struct {
	Index                 *float64 // its seat
	Name                  string
	Codingamer, Arenaboss struct{ Pseudo, Nickname string }
}

func (a agent) name() string {
	switch {
	case a.Codingamer.Pseudo != "":
		return a.Codingamer.Pseudo
	case a.Arenaboss.Nickname != "":
		return a.Arenaboss.Nickname
	}
	return a.Name
}

// A frame with a blank answer may only animate.
type frame struct {
	AgentID, Agent float64 // its seat, or -1; the public API has the latter
	Stdout, Stderr string
	Error          struct{ Message string } // of a crash or a failed build
}

// A replay is what a download tells. Its arrays are by side.
type replay struct {
	answers []answer
	header  header // or zero
	scores  [2]float64
	faulted [2]bool // by a negative score, or by having stopped
	stopped [2]bool // by a tooltip's timeout or a frame's error
	crash   string  // the first such error
	names   [2]string
}

type answer struct {
	who  side
	text string
	pick []int // if it begins with two integers
	cut  bool  // it has got no further than its first integer, and its line has no end
}

var errOtherGame = errors.New("the replay is of another game")

func parseReplay(text string) (*replay, error) {
	d, r := new(download), new(replay)
	err := json.Unmarshal([]byte(strings.ToValidUTF8(text, "?")), d) // or each bad byte would become three
	d = d.unwrapped()
	if err == nil {
		err = r.readFrames(d.Frames)
	}
	var mistyped *json.UnmarshalTypeError
	switch {
	case errors.Is(err, errOtherGame):
		return nil, err
	case d.Errors != nil && d.Frames == nil && strings.Contains(text, `"scores"`):
		return nil, errors.New("this is a referee's -l log, which has no picks: the referee's -save keeps a record")
	case strings.Contains(fmt.Sprint(err), "after top-level value"):
		return nil, errors.New("more follows the replay: give each game a file of its own")
	case errors.As(err, &mistyped) && strings.HasSuffix(strings.ToLower(mistyped.Field), "log"):
		return nil, errTextLog
	case errors.As(err, &mistyped):
		return nil, fmt.Errorf("this is no replay, as it has a JSON %s where a replay has another kind of value",
			quote(mistyped.Value))
	case err != nil:
		return nil, fmt.Errorf("the replay is cut off, or is none: %s", quote(err.Error()))
	case d.Frames == nil || d.Scores[0] == nil || d.Scores[1] == nil || d.Scores[2] != nil:
		return nil, fmt.Errorf("%s: this lacks answers or two scores, and may be the site's error", quote(text))
	}
	r.readSeats(d)
	if len(r.answers) > 0 && r.answers[0].who == sideB || len(r.answers) == 0 && r.faulted[sideB] {
		r.swapSides() // the opener is A
	}
	return r, nil
}

var headerLine = regexp.MustCompile(`(?m)^header (\d+/\d+/\d+)\r?$`)

// readFrames reads one at a time, and takes seat 0 for side A.
func (r *replay) readFrames(frames []byte) error {
	list := json.NewDecoder(bytes.NewReader(frames))
	list.Token() // the [ of valid JSON, or nothing
	var f frame
	for list.More() {
		f = frame{AgentID: -1, Agent: -1}
		if err := list.Decode(&f); err != nil {
			return err
		}
		if err := r.add(f); err != nil {
			return err
		}
	}
	var odd []answer
	for _, a := range r.answers {
		if len(a.pick) != 2 {
			odd = append(odd, a)
		}
	}
	if len(odd) > 2 { // one may be an illegal pick, and one the answer to -2 -2
		return fmt.Errorf("%w: the answer %s is no row and col", errOtherGame, quote(odd[0].text))
	}
	return nil
}

func (r *replay) add(f frame) error {
	if found := headerLine.FindStringSubmatch(f.Stderr); found != nil && r.header == (header{}) {
		r.header.Set(found[1]) // it stays zero if that is none
	}
	if r.crash == "" {
		r.crash = f.Error.Message
	}
	seat := math.Max(f.AgentID, f.Agent)
	switch {
	case seat < 0:
		return nil
	case seat > 1:
		return fmt.Errorf("%w: it has more than two players", errOtherGame)
	case len(r.answers) > 2*maxDim*maxDim:
		return fmt.Errorf("%w: it has more answers than any grid has room for", errOtherGame)
	}
	if f.Error.Message != "" {
		r.stopped[side(seat)] = true
	}
	if text := strings.TrimSpace(f.Stdout); text != "" {
		pick := leadingPick(text)
		cut := len(pick) == 1 && !strings.ContainsAny(f.Stdout, "\r\n")
		r.answers = append(r.answers, answer{who: side(seat), text: text, pick: pick, cut: cut})
	}
	return nil
}

// leadingPick is an answer's first two words as integers, since a message may follow them.
func leadingPick(text string) []int {
	all := words(text[:min(len(text), maxQuote)])
	return integers(strings.Join(all[:min(len(all), 2)], " "))
}

// readSeats takes seat 0 for side A.
func (r *replay) readSeats(d *download) {
	for seat := range r.scores {
		r.scores[seat] = *d.Scores[seat]
		if bytes.Contains(d.Tooltips, []byte(fmt.Sprintf("$%d timeout", seat))) {
			r.stopped[seat] = true
		}
		r.faulted[seat] = r.scores[seat] < 0 || r.stopped[seat]
	}
	for seat, a := range d.Agents {
		if a.Index != nil {
			seat = int(*a.Index) & 1
		}
		if a.name() != "" {
			r.names[seat] = a.name()
		}
	}
}

func (r *replay) swapSides() {
	for i, a := range r.answers {
		r.answers[i].who = a.who.other()
	}
	r.scores[sideA], r.scores[sideB] = r.scores[sideB], r.scores[sideA]
	r.faulted[sideA], r.faulted[sideB] = r.faulted[sideB], r.faulted[sideA]
	r.stopped[sideA], r.stopped[sideB] = r.stopped[sideB], r.stopped[sideA]
	r.names[sideA], r.names[sideB] = r.names[sideB], r.names[sideA]
}

// ranks is true if the scores can only be ranks, or the like.
func (r *replay) ranks() bool {
	return math.Min(r.scores[sideA], r.scores[sideB]) >= 0 && math.Max(r.scores[sideA], r.scores[sideB]) <= 2
}

func (r *replay) agrees(tiles [2]int) bool {
	return r.scores == [2]float64{float64(tiles[sideA]), float64(tiles[sideB])}
}

// mayHaveForfeited is true of a side that the site has at fault, or ranks lower.
func (r *replay) mayHaveForfeited(who side) bool {
	return r.faulted[who] || r.ranks() && r.scores[who] < r.scores[who.other()]
}

// deal fills in an empty game with the answers, until one is missing or illegal or the
// scores say that the last was late. Or else it says what does not fit.
func (r *replay) deal(game record) (g reading, misfit string) {
	g = reading{record: game, site: r}
	closed := false // A has answered -2 -2
	for i, a := range r.answers {
		due := g.due()
		if a.who == sideA && !closed && (len(g.picks) == g.perRound()-1 || len(g.picks) == g.perRound()) {
			closed = true
			continue
		}
		if a.who != due.side() || g.finished() {
			return g, fmt.Sprintf("answer %d, %s, is out of turn or past the game's end", i+1, quote(a.text))
		}
		cause := g.add(a.pick)
		if cause == "" {
			continue
		}
		how := fmt.Sprintf("answered %s at %v: %s", quote(a.text), due, cause)
		if i < len(r.answers)-1 || !r.mayHaveForfeited(a.who) {
			return g, fmt.Sprintf("%v %s; but the site has no forfeit there", a.who, how)
		}
		if a.cut || r.stopped[a.who] { // then the answer is only as much as it had written
			how = r.failure(due.String())
		}
		return g.forfeited(a.who, how), ""
	}
	return r.end(g, closed)
}

// end says how a game that has all the answers came to its end, or that it cannot have.
func (r *replay) end(g reading, closed bool) (_ reading, misfit string) {
	picks := len(g.picks)
	last := g.turn(picks - 1)
	switch {
	case r.faulted == [2]bool{} && (g.finished() || picks == g.perRound()):
		g.ended = true
		return g, ""
	case !g.finished() && r.mayHaveForfeited(g.due().side()):
		return g.forfeited(g.due().side(), r.failure(g.due().String())), ""
	case r.faulted[sideA] && (picks == g.perRound() || picks < g.perRound() && closed):
		return g.forfeited(sideA, r.failure("the turn of -2 -2, after "+last.String())), ""
	case picks > 0 && r.faulted[last.side()]: // a late answer can stand in its frame
		g.picks = g.picks[:picks-1]
		return g.forfeited(last.side(), r.failure(last.String())), ""
	}
	return g, fmt.Sprintf("it ends after %d of %d picks, but the site has no forfeit there", picks, 2*g.perRound())
}

// failure is how a side came to give no answer.
func (r *replay) failure(when string) string {
	if r.crash != "" {
		return fmt.Sprintf("failed at %s: %s", when, quote(r.crash))
	}
	return "timed out at " + when
}

// ---- Tool: finding a replay's header
//
// Each header and grid that is possible is tried, and the site's scores are the check.

// A league is the headers from least to most in each of their numbers, with every other dimension.
type league struct{ least, most header }

func topLeague() league {
	return league{least: header{dim: 25, picks: 15, steps: 100}, most: header{dim: 35, picks: 25, steps: 200}}
}

func leagueOf(h header) league { return league{least: h, most: h} }

// An agreement is what the site's scores say of a reading.
type agreement int

const (
	refuted agreement = iota
	allowedFor
	confirmed
)

func (r *replay) check(g reading) agreement {
	totals := g.totals()
	sameWinner := (totals[sideA] > totals[sideB]) == (r.scores[sideA] > r.scores[sideB])
	switch {
	case g.ended && r.agrees(totals):
		return confirmed
	case !g.ended || r.ranks() && sameWinner:
		return allowedFor
	}
	return refuted
}

// A fit is a reading that has room for a replay's answers, with what speaks for it.
type fit struct {
	reading
	agreement agreement
	usualGrid bool // for its dimension
	offWalk   int  // picks that the ant would not have met; under a wrong dimension they are many
}

// isLikelier prefers round numbers of steps, for want of other evidence.
func (a *fit) isLikelier(b *fit) bool {
	switch {
	case a.agreement != b.agreement:
		return a.agreement > b.agreement
	case a.usualGrid != b.usualGrid:
		return a.usualGrid
	case a.offWalk != b.offWalk:
		return a.offWalk < b.offWalk
	}
	return roundness(a.header.steps) > roundness(b.header.steps)
}

func roundness(steps int) int {
	switch {
	case steps%150 == 0: // as in the statement
		return 2
	case steps%10 == 0:
		return 1
	}
	return 0
}

func (r record) offWalk() (n int) {
	for i, t := range r.picks {
		if _, stood := r.header.walk(r.before(i).position(r.kind).grid); stood.at(t) == white {
			n++
		}
	}
	return n
}

// fits lists those in a league.
func (r *replay) fits(l league, flag gridKind) (all []fit) {
	for h := l.least; h.dim <= l.most.dim; h.dim += 2 {
		for h.picks = l.least.picks; h.picks <= l.most.picks; h.picks++ {
			all = append(all, r.fitsFrom(h, l.most.steps, flag)...)
		}
	}
	return all
}

// fitsFrom lists those with h's dimension and picks, and from its steps up to so many.
func (r *replay) fitsFrom(h header, mostSteps int, flag gridKind) (all []fit) {
	kinds, why := h.possibleKinds(flag)
	for _, kind := range kinds {
		g, misfit := r.deal(record{header: h, kind: kind, names: r.names})
		if misfit != "" {
			continue
		}
		f := fit{reading: g, usualGrid: kind == kinds[0], offWalk: g.offWalk()}
		f.why = why
		if !f.usualGrid {
			f.why = "it fits the replay best"
		}
		for ; f.header.steps <= mostSteps; f.header.steps++ {
			f.agreement = r.check(f.reading)
			all = append(all, f)
		}
	}
	return all
}

// bestFits lists those in these leagues that the scores speak best of, the likeliest first.
func (r *replay) bestFits(flag gridKind, leagues ...league) (all []fit) {
	for _, l := range leagues {
		all = append(all, r.fits(l, flag)...)
	}
	sort.SliceStable(all, func(i, j int) bool { return all[i].isLikelier(&all[j]) })
	return all[:sort.Search(len(all), func(i int) bool { return all[i].agreement < all[0].agreement })]
}

// readReplay returns the likeliest reading, under the given header, or else the replay's own, or else any league's.
func readReplay(text string, given header, flag gridKind) (reading, error) {
	r, err := parseReplay(text)
	switch {
	case err != nil:
		return reading{}, err
	case given == header{} && r.header == header{}:
		return r.infer(flag)
	case given == header{}:
		return r.under(r.header, flag)
	case r.header != header{} && r.header != given:
		return reading{}, fmt.Errorf("the replay's header is %v, and -header says %v", r.header, given)
	}
	return r.under(given, flag)
}

func (r *replay) under(h header, flag gridKind) (reading, error) {
	all := r.bestFits(flag, leagueOf(h))
	if len(all) == 0 {
		kinds, _ := h.possibleKinds(flag)
		_, misfit := r.deal(record{header: h, kind: kinds[0]})
		return reading{}, fmt.Errorf("the header %v does not fit the replay: %s", h, misfit)
	}
	best := all[0]
	switch {
	case len(all) > 1 && best.agreement != refuted:
		best.doubt = doubtAmong(all)
	case best.agreement == confirmed && flag == autoGrid:
		best.why = "the site's scores say so"
	}
	return best.reading, nil
}

func (r *replay) infer(flag gridKind) (reading, error) {
	stated, recorded := header{dim: woodDim, picks: 20, steps: 150}, header{dim: woodDim, picks: 20, steps: 75}
	all := r.bestFits(flag, topLeague(), leagueOf(stated), leagueOf(recorded))
	if len(all) == 0 || all[0].agreement == refuted {
		return reading{}, errors.New("a replay has no header, " +
			"and no known league's gives its picks and the site's scores: pass -header D/P/S")
	}
	best := all[0]
	if len(all) > 1 {
		best.doubt = doubtAmong(all)
	} else {
		best.why += "; the header is inferred, as no other known league's fits"
	}
	return best.reading, nil
}

func doubtAmong(all []fit) string {
	const mostNamed = 12
	var named []string
	for _, f := range all[:min(len(all), mostNamed)] {
		named = append(named, fmt.Sprintf("%v (%s)", f.header, f.kind))
	}
	if len(all) > mostNamed {
		named = append(named, fmt.Sprintf("and %d more", len(all)-mostNamed))
	}
	return "Several headers or grids fit this replay: " + strings.Join(named, ", ") +
		". The first is a guess, and so is every figure below: -header and -grid settle it."
}

// ---- Tool: judging a game

// An assessment is what a judge makes of one pick.
type assessment struct {
	index   int
	outlook estimate // after the pick, with A's margin
	better  estimate // the judge's own pick, and the tiles that it does better by, to a tenth
}

// A judge searches one game for the review, on every core. A figure is the same whatever else is asked.
type judge interface {
	// assess judges the picks with these indices.
	assess(indices []int) []assessment
	// noise is how large a loss that is not exact the judge's own errors could explain.
	noise() float32
	// advise returns the mover's choices, the best first, and the play that should follow.
	advise(r round, mover side) (choices []estimate, line []string)
	// lineAfter returns the play that should follow a pick of the mover.
	lineAfter(r round, mover side, pick tile) []string
	// measure is the format of a choice's figure.
	measure() string
	// remark is what else there is to say of a finished round's scores.
	remark(tiles [2]int) string
}

func newJudge(game record, c *console, progress io.Writer) judge {
	if game.kind == ownGrid {
		return &ownJudge{game: game, budget: c.searchBudget}
	}
	m, memories := learnedModel(), make([]memory, cores())
	search := func(worker int, p position) opinion {
		if memories[worker].index == nil {
			memories[worker] = c.newMemory()
		}
		return newSearcher(game.header, m, c.seed, memories[worker]).opine(p, c.searchBudget())
	}
	return &sharedJudge{game: game, search: search, progress: progress, known: map[string]opinion{}}
}

func cores() int { return runtime.GOMAXPROCS(0) }

// inParallel does n jobs, so many at once, and returns when all are done. A worker does one job at a time.
func inParallel(n, workers int, job func(worker, i int)) {
	var taken int64
	next := func() int { return int(atomic.AddInt64(&taken, 1)) - 1 }
	var running sync.WaitGroup
	for worker := 0; worker < max(1, min(workers, n)); worker++ {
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

// ---- Tool: judging a shared grid
//
// A pick is held against the search's own by searching the position after each of the two alike.
// How far a value moves when the search's own pick is made shows its noise, and only a loss well above
// that counts as a mistake. The noise is taken at the same few picks, whichever are asked about.

const (
	leastNoise   = 1.5 // tiles
	noiseSpreads = 3   // root mean squares of those moves that a mistake must exceed
	noiseSamples = 10  // picks of a game
)

type sharedJudge struct {
	game     record
	search   func(worker int, p position) opinion // which remembers no other
	progress io.Writer
	known    map[string]opinion // by the key of a round
}

// An opinion is what is kept of one search. Its margins are the mover's.
type opinion struct {
	estimate
	runnersUp []estimate // which do no better
	sequel    []tile     // to the best pick, as far as the tree holds it
}

func (r round) key() string { return fmt.Sprint(r.ours, r.theirs) }

func (*sharedJudge) measure() string      { return "margin %+" }
func (*sharedJudge) remark([2]int) string { return "" }

// study searches those of these rounds that it has not yet.
func (j *sharedJudge) study(rounds ...round) {
	var fresh []round
	for _, r := range rounds {
		if _, found := j.known[r.key()]; !found && !r.over() {
			j.known[r.key()] = opinion{} // so that it is listed once
			fresh = append(fresh, r)
		}
	}
	var mu sync.Mutex
	inParallel(len(fresh), cores(), func(worker, i int) {
		found := j.search(worker, fresh[i].position(sharedGrid))
		mu.Lock()
		defer mu.Unlock()
		j.known[fresh[i].key()] = found
		fmt.Fprintf(j.progress, "\rtoadant: position %d of %d ", i+1, len(fresh))
	})
}

// expect returns the mover's margin, and its best pick if it has one left.
func (j *sharedJudge) expect(r round) opinion {
	if r.over() {
		margin := r.score(sharedGrid) - r.turned().score(sharedGrid)
		return opinion{estimate: estimate{margin: float32(margin), exact: true}}
	}
	j.study(r)
	return j.known[r.key()]
}

// studyPicks does all at once the searches that judging these picks takes.
func (j *sharedJudge) studyPicks(indices []int) {
	var played, preferred []round
	for _, i := range indices {
		before := j.game.before(i)
		played = append(played, before, before.after(j.game.picks[i]))
	}
	j.study(played...)
	for _, i := range indices {
		before := j.game.before(i)
		if best := j.expect(before); !best.exact {
			preferred = append(preferred, before.after(best.pick))
		}
	}
	j.study(preferred...)
}

// worth returns a pick with the mover's margin after it.
func (j *sharedJudge) worth(before round, pick tile) estimate {
	reply := j.expect(before.after(pick))
	return estimate{pick: pick, margin: 0 - reply.margin, exact: reply.exact}
}

func (j *sharedJudge) assess(indices []int) (all []assessment) {
	j.studyPicks(indices)
	for _, i := range indices {
		before := j.game.before(i)
		played := j.worth(before, j.game.picks[i])
		best := j.expect(before).estimate
		if !best.exact || best.pick == played.pick {
			best = j.worth(before, best.pick)
		}
		loss := round32(10*(best.margin-played.margin)) / 10
		all = append(all, assessment{
			index:   i,
			outlook: estimate{margin: j.game.turn(i).side().marginOfA(played.margin), exact: played.exact},
			better:  estimate{pick: best.pick, margin: loss, exact: played.exact && best.exact},
		})
	}
	return all
}

func (j *sharedJudge) noise() float32 {
	samples := make([]int, min(noiseSamples, len(j.game.picks)))
	for n := range samples {
		samples[n] = (2*n + 1) * len(j.game.picks) / (2 * len(samples))
	}
	j.studyPicks(samples)
	var squares, count float32
	for _, i := range samples {
		before := j.game.before(i)
		if best := j.expect(before); !best.exact {
			moved := best.margin - j.worth(before, best.pick).margin
			squares += moved * moved
			count++
		}
	}
	return max(leastNoise, noiseSpreads*sqrt(squares/max(1, count)))
}

func (j *sharedJudge) advise(r round, mover side) (choices []estimate, line []string) {
	best := j.expect(r)
	for _, e := range append([]estimate{best.estimate}, best.runnersUp...) {
		e.margin = mover.marginOfA(e.margin)
		choices = append(choices, e)
	}
	return choices, j.line(r, mover)
}

func (j *sharedJudge) lineAfter(r round, mover side, pick tile) []string {
	return j.line(r.after(pick), mover.other())
}

// line is the play that should follow. The tree has it but for the last pick, and for what
// the solver proved. Those are searched again, which is quick: they were part of the first search.
func (j *sharedJudge) line(r round, mover side) (line []string) {
	var sequel []tile
	for searches := true; !r.over(); mover = mover.other() {
		if searches || r.seat == second && r.picksLeft() == 1 {
			best := j.expect(r)
			sequel = append([]tile{best.pick}, best.sequel...)
			searches = best.exact
		}
		if len(sequel) == 0 {
			break
		}
		line = append(line, fmt.Sprint(mover, " ", r.name(sequel[0])))
		r = r.after(sequel[0])
		sequel = sequel[1:]
	}
	return line
}

// opine searches p, and copies out of the tree what a review may want.
func (s *searcher) opine(p position, allowed *budget) opinion {
	best := s.choose(&p, allowed)
	o := opinion{estimate: best.estimate}
	for _, e := range s.tried(&p, best.root) {
		if e.pick != best.pick && e.margin <= best.margin {
			o.runnersUp = append(o.runnersUp, e)
		}
	}
	for n := s.tree.child(best.root, best.pick); n != nil && n.tried > 0; {
		pick := s.tree.bestPick(n).pick
		o.sequel = append(o.sequel, pick)
		n = s.tree.child(n, pick)
	}
	return o
}

// tried lists the picks that a search of p has, the most visited first, or of a round's last picks the best.
func (s *searcher) tried(p *position, root *node) (picks []estimate) {
	if p.left == 1 {
		for _, f := range s.walker.scoredForks(p, everyFork, &budget{}).forks {
			picks = append(picks, estimate{pick: f.tile(), margin: float32(f.score()), exact: true})
		}
		sort.SliceStable(picks, func(i, j int) bool { return picks[i].margin > picks[j].margin })
		return picks
	}
	edges := append([]edge(nil), s.tree.edgesOf(root)[:root.tried]...)
	sort.SliceStable(edges, func(i, j int) bool { return edges[i].visits > edges[j].visits })
	for _, e := range edges {
		picks = append(picks, estimate{pick: e.tile, margin: -s.tree.nodes[e.child].value, exact: p.left == 2})
	}
	return picks
}

// child is the node after a pick. It is nil if n is, or has not tried that pick.
func (t *tree) child(n *node, pick tile) *node {
	if n == nil {
		return nil
	}
	e := edgeTo(pick, t.edgesOf(n)[:n.tried])
	if e == nil {
		return nil
	}
	return &t.nodes[e.child]
}

// ---- Tool: judging own grids
//
// Each side's picks of each round are followed with a plan, which is made anew only after a pick that
// leaves it. A position is then worth the best of all those plans that has its picks. That can only fall
// from pick to pick, and ends at the score, so a side's losses add up to what it is short of the best plan.

type ownJudge struct {
	game   record
	budget func() *budget // for one search
	pool   []outline      // nil until a figure is asked for
}

// An outline is a plan with the picks that were made before it.
type outline struct {
	plan      plan
	picks     []tile  // those made, and then the plan's
	made, all tileSet // of those
}

func newOutline(made []tile, p plan) outline {
	picks := append(append([]tile(nil), made...), p.picks...)
	return outline{plan: p, picks: picks, made: setOf(made), all: setOf(picks)}
}

// A tileSet has a bit for each tile.
type tileSet [maxTiles / 64]uint64

func setOf(tiles []tile) (set tileSet) {
	for _, t := range tiles {
		set[t/64] |= 1 << (t % 64)
	}
	return set
}

func (s *tileSet) has(t tile) bool { return s[t/64]>>(t%64)&1 != 0 }

func (s *tileSet) isWithin(other *tileSet) bool {
	for i, word := range s {
		if word&^other[i] != 0 {
			return false
		}
	}
	return true
}

func (*ownJudge) measure() string { return "score %" }
func (*ownJudge) noise() float32  { return 0 } // as the better plan is there to see

// outlines returns the pool, which it fills first if need be.
func (j *ownJudge) outlines() []outline {
	if j.pool != nil {
		return j.pool
	}
	h := j.game.header
	blank := h.whiteGrid()
	opening := newPlanner(h).choose(&blank, h.picks, j.budget())
	var views []round
	for _, opener := range []side{sideA, sideB} {
		views = append(views, j.game.viewOf(sideA, opener), j.game.viewOf(sideB, opener))
	}
	followed := make([][]outline, len(views))
	inParallel(len(views), cores(), func(_, i int) { followed[i] = j.follow(opening, views[i].ours) })
	j.pool = []outline{newOutline(nil, opening)}
	for _, more := range followed {
		j.pool = append(j.pool, more...)
	}
	return j.pool
}

// follow returns an outline after each of a side's picks in a round. A new plan gets half
// the budget: it decides only which pick a loss is put down to, and not how large they are in all.
func (j *ownJudge) follow(opening plan, picks []tile) (all []outline) {
	h := j.game.header
	now := request{grid: h.whiteGrid(), picks: h.picks}
	p := newPlanner(h)
	p.best = opening
	for i, t := range picks {
		p.asked = now
		now.grid.toggle(t, first)
		now.picks--
		if !p.keep(now) {
			p.choose(&now.grid, now.picks, j.budget().portion(2))
		}
		all = append(all, newOutline(picks[:i+1], p.best))
	}
	return all
}

// planAfter is the best that is known to follow a side's picks in a round of the game.
func (j *ownJudge) planAfter(picks []tile) plan {
	best := plan{gain: noGain, proof: unproven}
	made, pool := setOf(picks), j.outlines()
	var whole []tile // the best plan's picks, with those made
	for i := range pool {
		o := &pool[i]
		if !made.isWithin(&o.all) {
			continue
		}
		if o.plan.gain > best.gain {
			whole, best.gain = o.picks, o.plan.gain
		}
		if o.plan.proof != unproven && o.made.isWithin(&made) || len(picks) == len(o.picks) { // then nothing beats o
			best.proof = optimal
		}
	}
	for _, t := range whole {
		if !made.has(t) {
			best.picks = append(best.picks, t)
		}
	}
	return best
}

func (j *ownJudge) assess(indices []int) (all []assessment) {
	for _, i := range indices {
		r := j.game.before(i)
		before, after := j.planAfter(r.ours), j.planAfter(r.with(j.game.picks[i]).ours)
		theirs := j.planAfter(r.theirs)
		all = append(all, assessment{
			index: i,
			outlook: estimate{
				margin: j.game.turn(i).side().marginOfA(float32(after.gain - theirs.gain)),
				exact:  after.proof != unproven && theirs.proof != unproven,
			},
			better: estimate{
				pick:   before.picks[0],
				margin: float32(before.gain - after.gain),
				exact:  before.proof != unproven && after.proof != unproven,
			},
		})
	}
	return all
}

func (j *ownJudge) advise(r round, mover side) (choices []estimate, line []string) {
	best := j.planAfter(r.ours)
	score := float32(r.picks + best.gain)
	for _, t := range best.picks { // which may come in any order
		choices = append(choices, estimate{pick: t, margin: score, exact: best.proof != unproven})
		line = append(line, fmt.Sprint(mover, " ", r.name(t)))
	}
	return choices, line
}

func (j *ownJudge) lineAfter(r round, mover side, pick tile) []string {
	_, line := j.advise(r.with(pick), mover)
	return line
}

func (j *ownJudge) remark(tiles [2]int) string {
	best := j.planAfter(nil)
	most := j.game.header.picks + best.gain
	return fmt.Sprintf("the best plan has %s (%s): A is %d short, and B %d\n",
		counted(most, "tile"), best.proof, most-tiles[sideA], most-tiles[sideB])
}

// ---- Tool: the report on an ant game

const (
	mostListed   = 3 // mistakes, or picks to play next
	leastPlotted = 8 // picks
	plotRows     = 9
	plotColumns  = 64 // at most
)

type report struct {
	text        strings.Builder
	game        reading
	asked       question
	opts        options
	judge       judge
	assessments []assessment
	noise       float32
	omissions   []*omission
}

// newReport judges the picks that are asked about.
func newReport(c *console, game reading, asked question, progress io.Writer) (*report, error) {
	indices, err := asked.picks(game.record)
	if err != nil {
		return nil, err
	}
	if indices == nil && asked.from != (turn{}) {
		fmt.Fprintf(c.log, "toadant: -from is past the game's end, as it has %s\n", counted(len(game.picks), "pick"))
	}
	r := &report{game: game, asked: asked, opts: c.options, judge: newJudge(game.record, c, progress)}
	r.assessments = r.judge.assess(indices)
	if r.needsNoise() {
		r.noise = r.judge.noise()
	}
	r.findOmissions()
	fmt.Fprintf(progress, "\r%40s\r", "")
	return r, nil
}

// needsNoise is false where the noise, which takes longer to find than one pick's loss, would change nothing.
func (r *report) needsNoise() bool {
	if r.asked.only == (turn{}) {
		return r.assessments != nil
	}
	loss := r.assessments[0].better
	return loss.margin > 0 && !loss.exact
}

func (r *report) say(format string, values ...any) { fmt.Fprintf(&r.text, format+"\n", values...) }

func (r *report) write() string {
	game, h := r.game, r.game.header
	if game.doubt != "" {
		r.say("%s", game.doubt)
	}
	r.say("header %d %d %d; %s grid: %s", h.dim, h.picks, h.steps, game.kind, game.why)
	if game.names != [2]string{} {
		r.say("A is %s, and B is %s.", game.name(sideA), game.name(sideB))
	}
	r.say("A margin is A's tiles less B's in that round, as the search expects it.")
	if r.asked.only != (turn{}) {
		r.compare("pick", r.assessments[0], true)
		return r.text.String()
	}
	r.round(sideA)
	if picks := len(game.picks); picks > game.perRound() || picks == game.perRound() && !game.ended {
		r.round(sideB)
	}
	r.losses()
	if game.otherGrid != "" {
		r.say("The grid is a guess, and decides who leads: %s.", game.otherGrid)
	}
	switch {
	case game.forfeit != "":
		r.say("forfeit: %s", game.forfeit)
	case game.ended:
		r.result()
	default:
		r.advice()
	}
	return r.text.String()
}

// figure calls nothing exact while the header or the grid is a guess.
func (r *report) figure(format string, e estimate) string {
	return figure(format, e.margin, e.exact && r.game.doubt == "")
}

// title is a side, with its name if that is known.
func (r *report) title(who side) string {
	if r.game.names[who] == "" {
		return who.String()
	}
	return fmt.Sprintf("%v (%s)", who, r.game.name(who))
}

func (r *report) isMistake(a assessment) bool {
	return a.better.margin > r.noise || a.better.exact && a.better.margin > 0
}

// An omission is a run of picks that pass over one tile, from one mistake to another. On a shared grid
// each side hands back what the other has just given it, so each is charged only its costliest pick of the run.
type omission struct {
	picks   []assessment // in the order played
	charged []assessment // one for each side in the run, the costlier first
}

func (o *omission) last() int { return o.picks[len(o.picks)-1].index }

// findOmissions puts each mistake in one. On own grids no loss is handed back, so each stands alone.
func (r *report) findOmissions() {
	latest := map[tile]*omission{} // by the tile passed over
	for _, a := range r.assessments {
		if !r.isMistake(a) {
			continue
		}
		if o := latest[a.better.pick]; o != nil && r.game.kind == sharedGrid && r.goesOn(o, a) {
			r.extend(o, a)
			continue
		}
		o := &omission{picks: []assessment{a}}
		latest[a.better.pick] = o
		r.omissions = append(r.omissions, o)
	}
	for _, o := range r.omissions {
		o.charged = r.costliestOfEachSide(o.picks)
	}
}

// between lists the picks after o's latest and before a.
func (r *report) between(o *omission, a assessment) []assessment {
	from := r.assessments[0].index
	return r.assessments[o.last()+1-from : a.index-from]
}

// goesOn is true if a is in the same round as o, and each pick between has handed back half of a's loss at least.
func (r *report) goesOn(o *omission, a assessment) bool {
	for _, other := range r.between(o, a) {
		if other.better.margin < a.better.margin/2 {
			return false
		}
	}
	return r.game.turn(o.last()).round == r.game.turn(a.index).round
}

// extend adds a mistake to o, after the picks between that pass over the same tile within the noise.
func (r *report) extend(o *omission, a assessment) {
	for _, other := range r.between(o, a) {
		if other.better.pick == a.better.pick {
			o.picks = append(o.picks, other)
		}
	}
	o.picks = append(o.picks, a)
}

func (r *report) sideOf(a assessment) side { return r.game.turn(a.index).side() }

func (r *report) costliestOfEachSide(picks []assessment) []assessment {
	sorted := r.byCost(picks)
	for _, a := range sorted {
		if r.sideOf(a) != r.sideOf(sorted[0]) {
			return []assessment{sorted[0], a}
		}
	}
	return sorted[:1]
}

// byCost returns a copy with the mistakes before the other picks, and the larger loss before the smaller.
func (r *report) byCost(picks []assessment) []assessment {
	sorted := append([]assessment(nil), picks...)
	sort.SliceStable(sorted, func(i, j int) bool {
		a, b := sorted[i], sorted[j]
		if r.isMistake(a) != r.isMistake(b) {
			return r.isMistake(a)
		}
		return a.better.margin > b.better.margin
	})
	return sorted
}

// mistakes lists those that are charged, the costliest first.
func (r *report) mistakes() (all []assessment) {
	for _, o := range r.omissions {
		for _, a := range o.charged {
			if r.isMistake(a) {
				all = append(all, a)
			}
		}
	}
	return r.byCost(all)
}

// round writes the picks, the plot, the grids and, if it is finished, the score of the round that a side opens.
func (r *report) round(opener side) {
	ofA := r.game.viewOf(sideA, opener)
	picks := len(ofA.ours) + len(ofA.theirs)
	r.say("\nRound %d, opened by %s", opener+1, r.title(opener))
	var margins []float32
	for _, a := range r.assessments {
		if r.game.turn(a.index).opener() == opener {
			r.pick(a)
			margins = append(margins, a.outlook.margin)
		}
	}
	if len(margins) >= leastPlotted {
		r.text.WriteString("\n" + plot(margins, picks-len(margins)+1))
	}

	gridOfA, gridOfB := r.picture(ofA, sideA, nil), r.picture(ofA.turned(), sideB, nil)
	r.say("\nBefore and after the walk; picks are capitals, and the ant's paint is small:")
	r.text.WriteString(gridOfA)
	if gridOfB != gridOfA {
		r.text.WriteString("\n" + gridOfB)
	}

	if picks < r.game.perRound() {
		return
	}
	tiles := r.game.tiles(opener)
	r.say("round %d: A %d, B %d", opener+1, tiles[sideA], tiles[sideB])
	if margins != nil && r.game.doubt == "" {
		r.text.WriteString(r.judge.remark(tiles))
	}
}

// pick writes a line for the costliest pick of an omission, and under -v for any pick.
func (r *report) pick(a assessment) {
	h, t := r.game.header, r.game.turn(a.index)
	line := fmt.Sprintf("%4d  %v %-5s  margin %s",
		t.number, t.side(), h.name(r.game.picks[a.index]), r.figure("%+", a.outlook))
	if r.isMistake(a) {
		line += fmt.Sprintf("; %s is better by %s", h.name(a.better.pick), r.figure("%", a.better))
	}
	for _, o := range r.omissions {
		if o.charged[0].index == a.index {
			r.say("%s%s", line, r.repeats(o))
			return
		}
	}
	if r.opts.verbose {
		r.say("%s", line)
	}
}

// repeats ends the line of an omission that has more than one pick.
func (r *report) repeats(o *omission) string {
	if len(o.picks) == 1 {
		return ""
	}
	number := func(index int) int { return r.game.turn(index).number }
	var charges []string
	for _, a := range o.charged {
		if r.isMistake(a) {
			charges = append(charges, fmt.Sprintf("%v %.1f at pick %d", r.sideOf(a), a.better.margin, number(a.index)))
		}
	}
	return fmt.Sprintf(". It is passed over %d times, from pick %d to %d, and charged once: %s",
		len(o.picks), number(o.picks[0].index), number(o.last()), strings.Join(charges, ", "))
}

// picture shows the part of the mover's grid that has picks, marks or the walk.
func (r *report) picture(view round, mover side, marks map[tile]rune) string {
	p := view.position(r.game.kind)
	_, shown := view.walk(p.grid)
	for t := range marks {
		shown.mark(t)
	}
	return view.picture(&p, view.around(&p.grid, &shown), mover.letter(), mover.other().letter(), marks)
}

// plot shows the margin after each pick from the given number on, or after every so many in a long round.
func plot(margins []float32, from int) (text string) {
	low, high := margins[0], margins[0]
	for _, margin := range margins {
		low, high = min(low, margin), max(high, margin)
	}
	step := tilesPerRow(high - low)
	level := func(margin float32) int { return int(math.Round(float64(margin) / step)) }
	every := (len(margins)-1)/plotColumns + 1
	earliest := (len(margins) - 1) % every // so that the last is shown

	for row := level(high); row >= level(low); row-- {
		line := fmt.Sprintf("%+5.4g |", float64(row)*step)
		for i := earliest; i < len(margins); i += every {
			if level(margins[i]) == row {
				line += "*"
			} else {
				line += " "
			}
		}
		text += strings.TrimRight(line, " ") + "\n"
	}
	axis := " pick  "
	for i := earliest; i < len(margins); i += 10 * every {
		axis += fmt.Sprintf("%-10d", from+i)
	}
	return text + strings.TrimRight(axis, " ") + "\n"
}

// tilesPerRow is a round number by which so many tiles fit into plotRows.
func tilesPerRow(span float32) float64 {
	least := float64(span) / (plotRows - 1)
	for _, fine := range []float64{0.1, 0.2, 0.5} {
		if least <= fine {
			return fine
		}
	}
	return math.Ceil(least)
}

// losses sums the mistakes up by side, and shows the costliest.
func (r *report) losses() {
	mistakes := r.mistakes()
	r.say("")
	switch {
	case mistakes != nil && r.noise > 0:
		r.say("%s. A loss within the search's noise of %.1f tiles is left out, unless it is proven.",
			r.totalLosses(), r.noise)
	case mistakes != nil:
		r.say("%s, against the best plan.", r.totalLosses())
	case r.noise > 0:
		r.say("No pick loses more than the search's noise of %.1f tiles.", r.noise)
	case r.assessments != nil:
		r.say("No pick loses against the best plan.")
	}
	for i, a := range mistakes[:min(len(mistakes), mostListed)] {
		r.compare("costliest", a, i == 0 || r.opts.verbose)
		if r.opts.work < mostWork {
			r.say("  To search it for longer: %s\n", r.asked.command(r.opts.longer(), r.game.turn(a.index)))
		}
	}
}

// totalLosses counts the mistakes alone.
func (r *report) totalLosses() string {
	var tiles [2]float32 // by side
	for _, a := range r.mistakes() {
		tiles[r.sideOf(a)] += a.better.margin
	}
	return fmt.Sprintf("tiles given away by mistakes: %s %.1f, %s %.1f",
		r.title(sideA), tiles[sideA], r.title(sideB), tiles[sideB])
}

// verdict names a pick, and says what it loses.
func (r *report) verdict(a assessment) string {
	h, t := r.game.header, r.game.turn(a.index)
	pick := fmt.Sprintf("%v, %v %s, ", t, t.side(), h.name(r.game.picks[a.index]))
	if !r.isMistake(a) {
		return pick + "is as good as any that this search finds, within its noise"
	}
	return pick + fmt.Sprintf("loses %s against %s", r.figure("%", a.better), h.name(a.better.pick))
}

// compare shows where a mistake and the judge's own pick each lead.
func (r *report) compare(label string, a assessment, pictured bool) {
	r.say("%s: %s", label, r.verdict(a))
	if !r.isMistake(a) {
		return
	}
	who, before := r.sideOf(a), r.game.before(a.index)
	played, better := a.outlook, a.better
	played.pick = r.game.picks[a.index]
	better.margin = played.margin + who.marginOfA(better.margin)
	better.exact = played.exact && better.exact
	marks := map[tile]rune{played.pick: '?', better.pick: '!'}
	if pictured {
		r.say("  %s picked ?, and ! is better. On the right is the walk as it stood before either.", r.title(who))
		r.text.WriteString(r.picture(before, who, marks))
	}
	for _, e := range []estimate{played, better} {
		line := append([]string{fmt.Sprint(who, " ", before.name(e.pick))}, r.judge.lineAfter(before, who, e.pick)...)
		r.say("  %c %s: %s", marks[e.pick], r.figure("margin %+", e), strings.Join(line, ", "))
	}
}

// result gives a finished game's totals, and holds them against the site's if it came from there.
func (r *report) result() {
	if site := r.game.site; site != nil {
		verdict := "agrees"
		switch {
		case !site.agrees(r.game.totals()):
			verdict = "differs from our count. The cause may be the header, the kind of grid, " +
				"scores that are not tile counts, or our rules: please keep this replay"
		case r.game.doubt != "":
			verdict += ", but so it would with other headers or grids"
		}
		r.say("site: A %g, B %g; %s", site.scores[sideA], site.scores[sideB], verdict)
	}
	r.say("total: %s", r.game.result(side.String))
}

func (r *report) advice() {
	who := r.game.due().side()
	choices, line := r.judge.advise(r.game.before(len(r.game.picks)), who)
	var named []string
	for _, e := range choices[:min(len(choices), mostListed)] {
		named = append(named, r.game.header.name(e.pick)+", "+r.figure(r.judge.measure(), e))
	}
	r.say("next: %v %s", who, strings.Join(named, "; or "))
	r.say("line: %s", strings.Join(line, ", "))
}

// ---- Tool: summing up many games

// A digest is what is known of the games so far.
type digest struct {
	files   map[string]string // the first that had a game, by its fingerprint
	careers map[entrant]*career
}

// reviewAll gives a line to each game in these files and folders, and then sums up each player's.
func (asked question) reviewAll(c *console, paths []string) (failure error) {
	files, err := filesIn(paths)
	if err != nil {
		return err
	}
	d := digest{files: map[string]string{}, careers: map[entrant]*career{}}
	for _, file := range files {
		asked.file = file.path
		line, err := "", file.err
		if err == nil {
			line, err = d.review(c, asked)
		}
		if err != nil {
			line = "not reviewed: " + printable(err)
			failure = errors.New("some files are not reviewed: see their lines")
		}
		if err := c.answer(fmt.Sprintf("%q: %s", asked.file, line)); err != nil {
			return err
		}
	}
	if _, err := io.WriteString(c.out, d.String()); err != nil {
		return err
	}
	return failure
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// A listedFile has an error if it must not be opened.
type listedFile struct {
	path string
	err  error
}

// filesIn puts in each folder's place what it holds, but for what is hidden.
func filesIn(paths []string) (files []listedFile, _ error) {
	for _, path := range paths {
		if !isFolder(path) {
			files = append(files, listedFile{path: path})
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if !strings.HasPrefix(entry.Name(), ".") {
				files = append(files, listed(filepath.Join(path, entry.Name())))
			}
		}
	}
	if files == nil {
		return nil, fmt.Errorf("%s: the folder is empty", quote(paths[0]))
	}
	return files, nil
}

// listed rules out what a folder may hold besides files. Opening a named pipe would wait for a writer.
func listed(path string) listedFile {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return listedFile{path: path, err: errors.New("it is no plain file")}
	}
	return listedFile{path: path}
}

// review takes in the game of one file, unless it is a copy, and returns the file's line.
func (d digest) review(c *console, asked question) (string, error) {
	quiet := newConsole(c.options, c.clock.now, nil, io.Discard, io.Discard)
	game, err := asked.read(quiet)
	if err != nil {
		return "", err
	}
	fingerprint := fmt.Sprintf("%v %s %q %v %q", game.header, game.kind, game.names, game.picks, game.forfeit)
	if original, found := d.files[fingerprint]; found {
		return fmt.Sprintf("a copy of %q, which counts once", original), nil
	}
	r, err := newReport(quiet, game, asked, c.progress())
	if err != nil {
		return "", err
	}
	d.files[fingerprint] = asked.file
	for _, who := range []side{sideA, sideB} {
		e := game.entrant(who)
		if d.careers[e] == nil {
			d.careers[e] = &career{entrant: e}
		}
		d.careers[e].add(r, who)
	}
	return r.line(), nil
}

// An entrant is a player over many games. One that has no name, or the name of its opponent, is known by its side too.
type entrant struct{ name, side string }

func (g reading) entrant(who side) entrant {
	if g.names[who] == "" || g.names[who] == g.names[who.other()] {
		return entrant{name: g.names[who], side: who.String()}
	}
	return entrant{name: g.names[who]}
}

func (e entrant) String() string {
	switch {
	case e.name == "":
		return "unnamed " + e.side
	case e.side == "":
		return quote(e.name)
	}
	return quote(e.name) + " as " + e.side
}

// caveat says why the game's figures may be wrong, if they may.
func (g reading) caveat() string {
	switch {
	case g.doubt != "":
		return "a guess, as several headers or grids fit"
	case g.otherGrid != "":
		return "a guess: " + g.otherGrid
	case g.ended && g.site != nil && !g.site.agrees(g.totals()):
		return "the site's scores differ"
	}
	return ""
}

// line is all that a folder's review says of one game.
func (r *report) line() string {
	game := r.game
	ending := "unfinished after " + counted(len(game.picks), "pick")
	switch {
	case game.forfeit != "":
		ending = "forfeit: " + game.forfeit
	case game.ended:
		ending = game.result(func(who side) string { return game.entrant(who).String() })
	}
	line := fmt.Sprintf("%v, %s grid; %s; %s", game.header, game.kind, ending, r.totalLosses())
	if game.caveat() != "" {
		return line + "; " + game.caveat()
	}
	return line
}

// A fate is how a game ended for one side.
type fate int

const (
	defeat fate = iota
	draw
	victory
	forfeited
	walkover
	unfinished
	fates
)

func (g reading) fate(who side) fate {
	winner, found := g.leader()
	switch {
	case g.forfeit != "" && who == g.forfeiter:
		return forfeited
	case g.forfeit != "":
		return walkover
	case !g.ended:
		return unfinished
	case !found:
		return draw
	case who == winner:
		return victory
	}
	return defeat
}

// A cell is a kind of turn: the index of its seat, and its third of the round.
type cell struct{ seat, third int }

func (r record) cell(t turn) cell {
	return cell{seat: t.seat().index(), third: 3 * (t.number - 1) / r.perRound()}
}

// A lossTable has the tiles given away in each cell. Below 0 the player has picked better than the judge.
type lossTable [2][3]float32

func (t lossTable) total() (tiles float32) {
	for _, byThird := range t {
		tiles += byThird[0] + byThird[1] + byThird[2]
	}
	return tiles
}

func (t lossTable) largest() (c cell) {
	for seat, byThird := range t {
		for third, tiles := range byThird {
			if tiles > t[c.seat][c.third] {
				c = cell{seat: seat, third: third}
			}
		}
	}
	return c
}

// countedLosses lists the picks whose losses a table sums: all of them, but of an omission only those charged.
// One loss within the noise says nothing. Over many games the noise cancels, and the loss does not.
func (r *report) countedLosses() (all []assessment) {
	inOmission := map[int]bool{} // by index
	for _, o := range r.omissions {
		all = append(all, o.charged...)
		for _, a := range o.picks {
			inOmission[a.index] = true
		}
	}
	for _, a := range r.assessments {
		if !inOmission[a.index] {
			all = append(all, a)
		}
	}
	return all
}

// A blunder is a mistake in words, with the command that opens it.
type blunder struct {
	tiles    float32
	cell     cell
	lostGame bool
	text     string
}

// A career is one entrant's games.
type career struct {
	entrant        entrant
	games, guessed int
	fates          [fates]int
	lost           lossTable
	blunders       []blunder
}

func (c *career) add(r *report, who side) {
	fate := r.game.fate(who)
	c.games++
	c.fates[fate]++
	if r.game.caveat() != "" {
		c.guessed++
	}
	for _, a := range r.mistakes() {
		if t := r.game.turn(a.index); t.side() == who {
			b := blunder{tiles: a.better.margin, cell: r.game.cell(t), lostGame: fate == defeat}
			b.text = r.verdict(a) + "\n    " + r.asked.command(r.opts, t)
			c.blunders = append(c.blunders, b)
		}
	}
	for _, a := range r.countedLosses() {
		if t := r.game.turn(a.index); t.side() == who {
			at := r.game.cell(t)
			c.lost[at.seat][at.third] += a.better.margin
		}
	}
}

func (c *career) String() string {
	text := fmt.Sprintf("%v: %s: won %d (%d by a forfeit), drew %d, lost %d, forfeited %d, unfinished %d\n",
		c.entrant, counted(c.games, "game"), c.fates[victory]+c.fates[walkover], c.fates[walkover],
		c.fates[draw], c.fates[defeat], c.fates[forfeited], c.fates[unfinished])
	if c.guessed > 0 {
		text += "  The header or the grid is in doubt in " + counted(c.guessed, "game") + ": see the lines above.\n"
	}
	return text + c.table() + c.costliest()
}

func (c *career) table() string {
	const columns = "  %-46s%8s%8s%8s\n"
	perGame := func(tiles float32) string {
		tenths := int(round32(10 * tiles / float32(c.games))) // an integer has no -0
		return fmt.Sprintf("%.1f", float32(tenths)/10)
	}
	row := func(label string, seat colour) string {
		lost := c.lost[seat.index()]
		return fmt.Sprintf(columns, "  "+label, perGame(lost[0]), perGame(lost[1]), perGame(lost[2]))
	}
	title := "by all picks, tiles given away a game: " + perGame(c.lost.total())
	text := fmt.Sprintf(columns, title, "early", "middle", "late")
	return text + row("as first player", first) + row("as second player", second)
}

// costliest lists a few blunders, those of lost games first. One is from the table's largest
// cell if that has any, since a habit of small mistakes can cost more than any large one.
func (c *career) costliest() (text string) {
	sort.SliceStable(c.blunders, func(i, j int) bool {
		a, b := c.blunders[i], c.blunders[j]
		if a.lostGame != b.lostGame {
			return a.lostGame
		}
		return a.tiles > b.tiles
	})
	habit, others := c.firstIn(c.lost.largest()), mostListed
	if habit >= 0 {
		others--
	}
	for i, b := range c.blunders {
		label := "costliest"
		switch {
		case i == habit:
			label += " of the table's largest cell"
		case others > 0:
			others--
		default:
			continue
		}
		if b.lostGame {
			label += " in a lost game"
		}
		text += "  " + label + ": " + b.text + "\n"
	}
	return text
}

// firstIn is the index of a cell's first blunder, or -1.
func (c *career) firstIn(at cell) int {
	for i, b := range c.blunders {
		if b.cell == at {
			return i
		}
	}
	return -1
}

const tableLegend = `
A game's line counts its mistakes alone: a loss within the search's noise is left out, unless it is proven.
A table counts all picks, since over many games the noise cancels and the small losses do not.
A figure below 0 means that the player picked better than the review's search.
`

// String has the entrants with the most games first.
func (d digest) String() (text string) {
	var all []*career
	for _, c := range d.careers {
		all = append(all, c)
	}
	sort.Slice(all, func(i, j int) bool {
		a, b := all[i], all[j]
		if a.games != b.games {
			return a.games > b.games
		}
		return a.entrant.name+a.entrant.side < b.entrant.name+b.entrant.side
	})
	for _, c := range all {
		text += "\n" + c.String()
	}
	if all != nil {
		text += tableLegend
	}
	return text
}

// ---- Generated
//
// The trainer made the settings and the weights:
//
//	./arena -train 434548 -tune 800 -spar 3000 -seed 1 -force  # with the code of commit 27b7570

func learnedSettings() settings {
	return settings{
		exploration: 5.6764607,
		caution:     7.89206,
		lateBonus: bonus{
			tempo:   -0.10109544,
			net:     -0.05883197,
			threats: 0.2874319,
		},
		middleBonus: bonus{
			tempo:   0.13360173,
			net:     0.17820777,
			threats: 0.12390055,
		},
		openingBonus: bonus{
			tempo:   0.086389676,
			net:     0.36070746,
			threats: -0.011419645,
		},
		centreFactor:  0.9853034,
		leadFactor:    1.0759073,
		stepFactor:    1.0819206,
		sharpness:     0.9325838,
		historyFactor: 0.83757424,
		scoreFactor:   1.1107292,
		walkFactor:    1.1035149,
		nearLift:      0.80718553,
		forkLift:      -0.5544281,
		firstForkLift: 0.64055955,
		threatLift:    -0.35839218,
	}
}

const learnedWeights = `
NNNLSPOPOQORQQNNQPOQMROOQLQOSQONOQNLMMRPMRQTORQNQMQNRPONPPQQNPNSSSPOMPROPPPNQRPNPRQQNNNQQPQRRQNOOMNNQPQPPSSPQRQPQQLSKROQ
QNNPQPOLNOQMPMQRPRRPPOMQQNQTRRMTOMMPQQQPSPQSMQNQNKTPQOONPPPQOKPRPQORSPOQQQRQRNOOQQNQQQORTOQROQSOQNQPQRQOSQNRONNPOPSQRRNQ
SOQMROLRPNMSOPNPSPSPLQLMRMNORRQOORNQOLQQSQPRSRORRKNKUPMONOSTRRMURSORJRNMQLOMSTRMPRPRMMRRQSRTTSMRPQSNSLKSROOSTSPTQRRSMSNO
RNSOPSQMTRMRPOPPPQROTRLPQMONRONSNQORRSMQSRQSKRPNQNSNPRQMSQPQPMRRRRPRRRNQRLPNTONQRORSMQNQSRROLPLOONROTSOMRQNSPLOOROPURSQR
PLOLTMMQROPTQRNTRSOQIQLNSKPNRTQMRROPMLSRRRQTRSLPPPQNPNOOQNORNONQSQNONOOMQNNNNRPMOROQNLOPQOPQRRNNQSRQNRMRRMQOQQRNQONQNNRR
RLPRQMONLPQMOOPSSRMQQOPQOOPMQQPQORQPQQQQMTOPNROPSONQORQNRPQPLRQTOQQQQOQOPLOMSOMSONPSORNTRSPRIRMMTKOOOTQLRQOPMKSRRSPRSRLP
PRPLROOQNNRPSRMSRSPRMNQOPNONORPNOQNRPNPNQOQPSQMOOQQNPOPRQQQQPQQLPQPQJRPQSNPMPNNLSQNMOQSONRQOOOMNNOOOQQOMPRMSQROSPTORRSSN
RRMONRRPSRROQQQPMORPRQMOPRSQOOOTQPQQOPRSQPPRLRNPRNRONPQNRQPPQORQSQSNPQMNLOMRPPRNMSTOTRQNLTNSLQRQOMSPNPMLRPSNLSRSKRSOPNMN
QOQPQOQQQQQRPOPNPOPOLQOOSOQORQPMPQQNNRSPNQRQQRPPPNQOQQOMQQMRNPMSUQOPOPPMRNPLNSQNPRPSNNPPROPPRRMMQORPQPPQQMPQRROQTPOSMQMO
SOSNQPRLNQNPQOSPSROQSQMPOOSPRORSMRROORRNLOORLPNRRNSRRQONQNQOKPQUOPPTQOPONNPMRPLQQOQPMPPPMNPOJRMQQLRNRQOMSQQPMNPRNQNRQRNN
QRROQOPOONPOQPORQPRRORSOPORONRROOQPSRMQORQOOQQOPPPQOOQOQQQPMRPROMNOPMROSROMONNOLMPOPQPRRQROOONNPSOSRQPNQOPQMMPQNQRPONOMS
PMQPONONNPOSMOQPOPQQQPQQNPOMRQOPQPQRNOOMPOOOKTNORLQPQQOMQROPNRSPOSOPQRNMNPOMQPNOPOOPOPPQSROQMUQORONNQQPNQQNOONPOQOLRRPPN
OSSPOSPOQMLNSORPTOLRMUQORMQQOQOKNSQNPPSSSSRNPOMNQPQQRPMTPOQQNQONSRNRJOOPPMROQQPPMQOPNJQRPQORQQNOSTSRPOLQNRONNOQMNMQOOSQO
OOSSOPMOQPPPPONQQPOOOQMQSORLQOMNOKMROOONSSTPKSONOMSORQRQPQMSPLQOTNQSTRPQSNQJSPLRPNMSPQMVSQPRLROKRLONRTTOQTQRLMORSRSSUSNQ
QRRNQNNTPNMQOOOQROSQPLPNOPSNPROQRROSNONNQONPRRLNQQRQOPNTOQOMNNQNOOQNNRLQMORPNOOOPRPPQONRQMQNQONNROQMTONQQMQQNOOPSSSOMRNP
ROTOTSPNOQOSQPSNQRQSRSNOQLOJUNNOQMOSPQLRRTNRJQMLQKSOQTQMQSPQLMQRSPPSSSMQPPRNPSOOQLNQQQNRSQRQLRSMRMSOQRROMQRPPOQRRPRRTQLP
PNOMRPNNNONSRSMSSRQSMRMMRMRNPSONOSQQRORRQRRQSROORNPMSPQORMPNPOONSRRNMRORQQRNQQQNRQPQQQQOOPSRQPLPOMNLUOMOQNOTRTLVTRMSIRLM
SKOMSTSNRRPMKKSQQSOTSSOOOOOORQMRQRRQPQNRRNNQKQNPROPORSRNRMPPNPSPNRSSRQOPQPSQORQRNPONRQQQOQOROQQRRMOQOQRLRQPOPPQRQQQORNMP
NQOPORPRNRNPOPOQLSOONRPPRPMOORPNTPRONRQSNQRQNPNNPOQLSNLRQPMTONMUQOQPKRNMQLNOOTSNQRQOLLRPOQQRSSNPNPPNQQNRRMOSMONQTQQPLMQN
PNONPSSMMQPRQLQPROMRTRMNRSTONRMUQPPMRQSLOQPSLROSQNRQQOPQNOQPQMRRRQQPRNORLOMNPORNOQQQRQQRNRPRNSQORMOONQNMRQQNORSQPSNNOQML
STUMPQLVOMOONQOUOPQQMQRNOMQROSSPPQSSOKPQTPSQTQMRNQRLRQOSPNRRRPNSORPQLLONSLNPOSQLNRPSPOROPQQQVRLMSVVPMSQWNQOMNPTLMRPQONRS
RQOPMONSQQROQUPSSQTLMNLOPMNNSOOLNNMSNONUQSQPQTPNOOMMQTQOQSNPOQOONOKPORMNQTUPOQRVNMNMRPRLPONQMNSSROUQPMOORPPOPRRRRQRQOOJN
JOLOQSSKMSROSQRPMTMSMQRQQNQMORPLRRQMNSQSLSOOPPMKNRRLQQNOOSMRNPOLNNPOKSQNRLSNPRNOSRONPOQQRRPPNQLNPNPMRQMJOMNQOONMSQRRNTPO
PMSMQQPPNRNQPLQNQPNQSRMNPOQPPRQPNPONRPRLOOOOOTMRRMRPRPPLQOPNPTQRRPSQROKQLPORQNRLNTRPQRRPMQNROPRSROSOOQNMQOPOLOQSMQSPOOON
MMNLTOQMRRNTPQMRUPPPKONMQQMMSRPMPROKONOONPPTOSOMQOQMRMNLRNPSPPOOTROQOOOMQOOLNRRNNSNQQMQOSPMORROPOPPLPOPPPQORRSPOORPRMTMO
NPOOPPOMSQOONNNSOOSRNQNOQOSNRNPQOQQOPRQNOPPRLROQRPSRQROMQOPPNORRPQRQROPQQQSQOPNRORQPQQQOQROQMQQRSOSOPPRNONNNOQTQRSQPQPOQ
QNONRONPONQPNQQPSQNQLRLQONNMQPRMPPORNKQQRQOQQQONPQROPOORPONRQNPNOQPPMPQPPLNNORSLOPOQOMQQPQOOQPMQQQROQPNROQNQOOORRTPQOQNP
ROMNOQQONQPQPPROQPNOQQQQRSTQNQMTONLOQRRNQOOPNMPRQQNQNPPOLQQQPRORRPLOQOPPQNQPRONPOMORNNONPTQQLQOQRKNNPRSONQMROLQOSQMQSQNO
TRSPPPKVORNOPRRJMTQOMTOQQMOQOQOQPPOTROQSTQLNQQLTPOQLSNITQMPQOQPONVQPQRPPQQNPPRNSQQMQRQPMQPJQRROMSUTRNSHVOPOMPPTLMPNOMSOT
OMTSPNMRQNRNPQQRUQKNPMPROPPNSMJSSMMRPRPKPUOQJPMOSLQMQQNONRMOPJSONSMNRRLMTRRTOQPLOPOMOQSHKNOQRYMUNQWSQLKRPNRRRRNSSNKONMTS
LMOISOIHTNKUOPKIPTRQJWRIUKVLPUNKQVQPPJSMNSROSUKKWQVKSPKPOMQOPRPWRNSRKWPONLRRQTVMPROVQNRSXQSRUQKVTUUKRQOVQLORKMMLLQVNMKPM
MQXRQUMPSROXSONOSMSRURKPRSTPNTQKRMPNQOSLOOLRNVPRQMTQPNOMORRMQPRSTPQNPNMNQOPLRPMMQMQQPQNKOQSQKUOORMVQQRMNPRPOPKPPRQRQPRKO
SORJROMPNMPQOQMSTQORKTOLQMVRPTQNOQRTONQRSQSRSRLRRSSNSOOSQOORNNMPQSQNMRMNMQUOQRMOSOOSPRMMRMRSRROMNMQOQQNNQNPQRONOQPNQLRMO
RNSNORQJNSQOPPQRRRNPQPMPSNSKRQMOONLQMROORPQRMTNOPMSQQQPORRPQNMOSPORSQQMRQMNKTMORPQQRPSMRQRPSJRKOSLVNRSOKSQNSMOSQQSRSTRLO
ROOKSQOPPNRRQNNNPRQOKNRRPPTOQRPNPRNPONQPQQPQSONSQLNNSPMSNRORSUMVSLQTJSMNSKPNRSTLQQPPMLSSQTPSSROQPPQOQOROQRMQQRORRRQSMRLO
PPOPOQRPROPQNMPOPQOQPPNPROPRRPQMSOQQOORQNTNPLOLRTONPQORPOOPPNNSORRRQSPNRJNLQORQOMSQOSSPSNRNSNONPSMMMPORLNPRNNPSRMSNQOPMM
RQTQRPLTNRMQORNVQIRPMOQNPMROORVONRQRNNRRQQOSSRNRPQRMRNTLQRNSRQNRQRSPMSOOPQOMQRPPTQNRQJQMQRSQQSMOPQRROQVKNSTOPQQLPUNQLQPR
PPPPONMOTOQNPLQROQSPOOKOKMJOROOPPQMQSROTQMORONPNRMNLPPSMMRQNOPSQMSLPPSMMSQQLRQHUORMRQQNURKQRLPQMNMUORRTOQQQSTNPRSPRQSRST
MLNKVLUJOPPUNPLMLWVRLMQNOQUMTVOMRSMXTIQMNQTTTUMOURSUQRWPMUSONRVKJTRRSQLWMUMTQNNVRNOTTQOVTOXNNMVUSNMMVMHTROMSSPNUNTTQPPTN
QONMTRSQMUKVTOQMOQKSMTURQVSRNOQUMPNNPQTILNKQMOOTRQURNLLUQNOKNSQQSPOMLMOMHNOLTPKISOITQNLVTQNQRUXJSLSJQURNMWMOOLRNMSNMPVHI
SOPROQLQQSOMOQRTMIQPQUKROQJQROQMOMSSQPOUTQQQQPRSSMSITPKSSMNQONMMROUPKNPNQMQNQRPJQTPSSLOMSPNQTTJPNRRPPQQNOOPROQOKMQMONUQN
RNNONQOPRRQLMRPPPQNOQQOMKOLQQNRMNSPQPPPOPRMRPQTOQRVNNQQLRRPPNSQPLQONNQMLQOQOQNOPQRMNORQNPNQRNPSRQQPOORQLOQPQNNRRQRQQORLP
TQTLRQOQNMKQOQNRSPRONSRMQKPOPRSOORNRPMQQTPPPSQNRMMOMSPSOSTOQRQONPQNQLOOQQSMOQPLKPRQMNRRQMQRROQMMMPORNROPNRMORRMOQSRSSQOO
ONTMMQMNNSSQOQQSOPNNQPOMOOOORNOQORMRMPNPPSQOLPPNRMNOOSQMNPOOOMRPQQPPQROPRORQQPQPONMQPNORSSONMRMPPKOOOQPMPPPSQNPRQOOSSRMP
PRSROPSRRROQOPSLNOOPMRMSQPQOPNONSPQOQNRSTRSPRNNPMPOQPRPOMTNPTROTMMPRNRPPOOONOQSORQRONPRRNRQPQPNNPSTQPPMNPRLONQQMMSOOMNRO
PMMPQPLOMPROOMOQQOROPQMPSQRNSNHTRONRNNOOSTRNLQMPOKOPORPONRMRONOMQNLRSRPRSTTSNSUONTQLSQSKMQNROPOSNSQQNMNUQOQLPMQSRQUOMMPQ
LKJMSPLMOTRQTRLWUKPRLORMTMSLQSWPOTOLNJUMLURORRQRWOQUPPIXNQUMOQUFLWRRVPJVKSSURMISMLRUUULTSLIQNMWUMOLKTMATRQJTNNKKRYTQLORI
RJLMQTJRMTNTTLPKNPIRPUUM>LKPRRQJRNJUOQKSJXZQTMVJLOSHNWQDSWSY?RMNALIQTXF@WRSMRONUQNULNNUOVHANISGUSNNWTKOULIM=>OSSYSUUNJUZ
OUSSMQQSOOLKRPTLMKKRNUNTQMRQNJOROPQJNRQTTRPMLMQNIORORQKPOTITNOMQLMNNTOVLOOWJNUQKNVORNMOOMQNMRUKKUNTISPMRMNQROPMURRRQLRPM
PMTNPTTMPSOUOMPRUPQSTRLTTSTJTOMSPJMONOMTQPWOMTNLNQQRSTSRRQNXSNNMUNPSUTNQSRSOOPOTQOPNRPTRRKNPKSOSTLSQQPTQNORNPSUSUUPQRONR
JNMSQOSNMSTMTRRONONTOOPSNOXOOPNKSORNMRQTKPRPNNNMSKPJUOMONQOTQSKTUTPTKPMLNKUMRTOMOTQSLMPQPOOTTSOSQPQLRNNPQNNQRPOQOQQPLSMN
OQRPQTOOQQPTRORNRQLSSSLQNLNLROQRPRQTRUNSSRMTLPNNULRNRSSLRPPNLNTSRTQTRRMNOLQRQOQRNTTNPRROKNNSJONSOOVQQOOLRMRPMNOTMNRSONOQ
OOPPQPMPQNOSQSOSSQOSMQNOTOQNRQUMNPNOPNTRRSOSSRQQMNMNQONNOOQQTRORRQNSJNQOUMQLQQSNKPOLNLVPPVNPQQMNQMPMSOLQOPLSRRNUTLQRLQLL
QKPNQSUOMQRQMLSQNRMSRSOQROPMRNNOROQSORPTQPSQKQQNSNQOQQUPORORPLSNSTQPTSMQSTTQMQOQORONOQQNQQOQORPQONOSMMQNOPSNPOQSRQQMPNNQ
QOQQRPMPNNPRNNQSMRQMLQMQQMNNQSTONQOQOMSQOROQQQMPRQSPQQMQOSNONQMVRLSPLRQNRLNQORUOOQQRPKSPPRSQSQMTRORLRNQMQONRQPMUTOSONONM
NPQOPSSQOQOTPLPNSQTRVSNOQSSQQRQNRSMOOQRMLSOPPONRNOMQQOMNQPPPPRNQNOQQRNNSSNROSMLRROLROPPRTRTQJRMOPKPNRQQRNRLTQKQNSQLQTTPS
RRSQQPQMORPNQPQNRRNQLQOSROSPONOOQPNMOPSOOSNOONLQKQLPRNTQONQPNQNRMQSQLRMOROLPNTOMSSNSPRQONQNOTSMLRORPPOKOOUMOOQORNMPQPNNO
ROLONRROMQQPOMRPORSOQROOMMOQSRJLSTNUMQLVRMQOMNRNQNSNSTSMQSQQPJQPLPRSTTOOORTPORNQQONNQORONLMNOSRQONNQNPQMOQPMORQQQQQONOLO
QPSLRPPSPPMLRRQOLMRSKNPRQNOOPOSNMQQRPPRRPSRQQQNOONNLSOQNRLQOMNMQMSPMMNPNQMMMQSOMRQOROOOOPQORPRLMRPRPQQOPOMLOPOOQTPQPORQN
QPROQRONNRNROPPOPPPRQSMPRSSNOOPSNMMOPNQPONPOMSOPPPPNNOPLQOQNPQORRQRNOQMONOOQRPQPPONNSRQOLQQQPPOQPNRORRONQOORMPQRRQQRQQLP
ONONSPQQOSQNRQOOOQPQLPPRQQMOQQOKQQPPOQRPNQQQPPNORRROQQMOPMMRPQOQQQQPONNNSNSMPQNMLQPQOORPPROQRRNNQPQPPOQPOQOQQNPRQQNOLRQP
QQNPQRRPQOONOMRNPQQRPPOPNNPNSOPQNOQPSSPRNPOSJPMRRKMOPPRLQPQOLNSSNRQRQOMOOQPPRONQPSRPOQQMQSNQKQORQMONQQNNQQOOOOPPPQQRPQNP
QPNOOOLPQPORPPNPUQPQNQQNRPPOQORONQNPOMQNPRNORQRPPSSQNPPNNQNORSROPRNSNMQPQNNOLOPMMPQMOOQRQQQNPOMRLPKONNRNMPROSRRSLOPRKTQQ
RMNONPTMSOQMMRTQMTNPMPLMRQTRQOQOPQNNNPPNMOPNQNOQRRSNOQLQNPQROSRQNQQQPQMQMMNNRQMONPQPOQMTMNPOOPROROPNOSTMNRPQNNSNNRNQRQPN
OQOPPPQQORNOOMNROMRNMQQOOLPOOQTMROQQQOQRPOQQQRLNQPSPOOONPPNORQPQOQSSRONOQNQONQRNOOQRPNRRSPNQRPMQPTRROOUQPOONPPRJOSORMMOS
QOTQONMMSPOOPQNRNOSOMOKNOQOROPPPNSOOOQQQROPPOQRORNUONPQNPQOPNOSRPRTNPQMNPNRKSNNQOPMSOOMTROONJNNMSLRNOSSNOROOMLSQSRPRSSMQ
MQQOQOPQQPNQPPMTTNPPNMRLOLRNORRKSSQOOONNNONPRRKOQQSPMQPRQOOMSSQNQROTMNPSRMRRNNQMOPQMNPRSSRQOQNLOQPTQQOPPPQNPORPOQMPSNQOP
OOUNOQNLPOPONRPQMQPQPPMOQKOKTOPOOOQSNQMSNQQQJLNMQMTORSQMQRPQKMOQPPNTRSOPPPQQQPQPONRNPONPRQPPNNPQQPROPOQONQOSNNPNQQQPPPOO
TOROQONPRQLRSRORQPQSLPQQROQNQQROPPONQLRRSSPRRQNSQOQNSMMORPNRRSOSQOQSPONNOPOMQQROPRNROOPOMRRSRRNPRNOOSNNNPPNRPQMTRNRQLONM
RLRNOSUOPQPRMMSQPRORRRNSQRRNQNMPQMOSQOPTQOQQMMNOOPOPPQTPOOPPONQNRQQRRRMOPONPNPORPSQPOPRQLOOPLRQQQOLPOOQNQOQNQNQRPQOQQPNR
RNRNQOMQOONPOQNRROQQMRNOOMQOORQOQQPSPNOQPPNQQRMNRPQRQPOPNPOPPQONNQOQMOPRQOTPNROMRPPOPNRQNQPPRPMQOONOQNPQRQPPPQPQPNOQLONR
QOORPPRNOPOOOORQNRMRPQMOPPONQOPOOROOPMNPOORONPOOQLNQORPMRRMQOMQNQPQPSQOQQNRPRQNQPSLRQQORRPTQPOSONOSNQRPMRRQTONNRROQPRRMQ
ONQRPOQPQNNOTQRRRNNPMNPRSNPPNORJMQQLNQSRRSOMQOMOSPTKQPNSRPOQOQPQOPSRLRNPOLPQOQRQOQQQLNRRSRRQRQQROLNOSPRMQMPQOONPOSSPLNOQ
POQMRQSMMQORLMQNNRPSPQNPQOQNQQPMPPNQQOOSSORQRNSNQROMQRTMORRQROPNPOOPSRMMPMMMRMMOQQOQSTNSPOOSJSMPSMSNRRRPQOONPMSQRTRTQQMR
NLNNRNQPMOTPPRPSKOPPJQLROKMNRRSMRNOOMORTNSNSNPMOPNPPSNRPQQSOMOQMOQNOJQMRROSNSRNMQOOOOPQPNSSROQLPOPOQOONNQOPROPQRNPQNMQPN
PPOPPPSPLPQPOOQROQMPQQMQPMNOSNOPPOPSSTNSPPQSJNMPRLRMQSSNNPOOQLSQOTOSRRMOPOPNRMNRPQORLPOSMNQNLRMPQMQQPSRLSPPRNOQROPRRRQOP
OPNOROSQRRPQNPQNNRNQLROROORPPNMMRQOMPRPOMONRNONOOOPOPRPQPSNRSSOQOQORQPOPRRTOORROPQROQNQQRRRQRPPORLONTNNQPQRSQRNSQORRKQMP
ROSNRRSLOQORMOSRPSSSSRMQQOPPROPORMLQNOOQQNQOMRONOOQOPRPMRPOSMMPQPPNQQQNRIGODZOQTPMQVYSXVYTFVNVJCT_MJ[DWaTDROKDWVVXHLRY\H
HRYVHYUQVJLJMHVGAOIEPNZYOHEDQLNKJYEO_RRYWJNNEKMGHSMHXNONRMGTUQ?OMTQLRMA@QMMHYRWKLNJM_GTMTQKZQWSGKNYTJ^PMLJSFGEWL@NNEQO^[
LLGILJKMHRGQcTMZVJPMGGLHKVIKWOPMTJ@TMRKRXPROTNL>NKLK[TTTLSJRcIRKUPJcUTTLNQWUJYLNBLQGFEUN@QTDOMKYKJJEMKKKHBVNaTKWVISIJHJM
RWILVMPMNLFWKSLRXNRPTMHKKTOL[SRUIUPRGMKISKKaQVSTSRRUMJOMHLHMDCSPCORGQLTWMJLYLMJJGVKMRSHSRINNIKLTSNIPUBQPINNSJUQOTOTRSNHN
MVRLQQKRJQKUMOIKMKL8QWVTTSRWMAQNGOULDGRMDOQGRMXTLJNXEMJKJN@PRTHLMJPHLQMVVCHTU9XQRSUWTZUQTMVVWPGNKWQVASMMWPGWSUNKJLRISUXJ
T>EYV:WOXUTNNQRQGNIPRPQSLPNVCTMMUWAKRWKTRKWDMVRXaXG6WA>\ZTQ[ac?ajb_c5]b<]HaZEe\I]ZG_\8a8Y]VJb]O\JNWVdGNYa^Tga_W\@XT_XZ^X
fZ\VaddK_bVEJZdY>eZ^ceMJ9Zd[BhB[IWFKJU/KIVPSH[JGNCO1DNTHZTeWL2MmQJ[OKK<DL78>cYF#Z#.goq4fli]qE#f6l6l1bfi?#cAEV9n<im*<geIX
QYVSVXPOYPTOTFYNHNRMQNUUPOMVEKMLPbJMOSQVQSQ;SSOQPVTQSXOOPQROSGVOKPRNPPVTQQMVBLOJT_HNQQQWORSARNMQNPQRM[QOGOPMOJQNJOQMQNTS
PLORALPLOZHOPNOWQOPGPJPONNRQK\POFPQKNLLPKPRNPOSOOKPOBMPNPTMOONOVPNOMPHNOMMSPJ\PQGPMKNNJQKQROPPROOKPKCLQNOOUOPNOTRNQPQGOO
MLRPH]POGMJILNJQKOQNQNONMKPHCLOQNK]PPMNRRLNRQEPNTRHWUUOMXRLMJLOMIMPJVNKVMNJSDMKLL[FOTPLUPJSFMRSOSNJTSWRNUMORIJROJMOJSMLV
MPJRIPMNMZHRSRKWPJRJNROQPLOSWMRQUOMSIJTQKPOJRMLUKULMUOKLNULRPQKQSKQHKSQQPRTSUKUONLTSIGWMJNPIRONRKSLNYQMOLNIRRRKJNLPMMURP
QSOSSNTMILVOIGROENRHRNMOJMLSWSLSKLLRRQJLQJPUKVRRTRJRYHSLBMRSIMUOLOQJQNLRKRLT[OLPMLURRSJQNKN]OXSSRSKUNURMJONSKLONLMNKUNLW
NMISKOKRLXEQSSJTLJOHNSRRRNKVTVQNOONPKHMOINPJSMMUKNKQKPKMOUGQSRMTPMRKLTORPNQSVLSQTOMSHKTOKPOISMMTKULOLOLKNSGRRPKTRLSLKSRP
QTPSVMSNSMSQHIVMJOPHRNLTJTLPXQMNLRHRROKNPLPKMUQPSRLSTRTNLMUOGHSOENRIQNMQKNLSVQLRKSLQRQIRPIPRMUSRSOMSZHTMKMSRIKVOJNQJRNKS
LQLRZNKPLTVQRTIKPIO[NWQRQRJVSSSNISOTHHQMIMQJVQKTRPJNLRLQRTENSQMRNLTINUQQSRJVSRSNOONSIHOOJMQKSOLUKQKPIQNKKNKQRSLRPKQILSOP
RLLRUTRMMOKSHIQOJPNIQNKTLULPROKLMTGSTQJSRLSJJQSPQSOTTLRNRLRQHIUOINQIRNNSKRLPWPKOLSGRRRKQOJOOLSRQSSNSUOSNMMTOIHTOGNQISMMT
JKKTWQLRLVNQSQISOHPRMVRQSONSYJSORMRQIKVOKOPIRMKTKSLSXOLNLUSQRQIKPJOYPWRROQIUVRRNLPQSJHQOJNNJUMKTMUJORRKMLOLRQRMMQMSGKTQQ
RTJTTUQPONNQIGPNJMQLRLNTKQKPUQMNNPKOQUMQQJNKLRPPQNLSSVRMMLNSIJROIMPIRLKUMSLSTOKQOSGSSSJSPJQLKSPRSRRSSTSNJLOQHJSPHNPISMMT
KRLRVOKMLSERSOKQOJPKKTQQRRNTUPSNONTPHITNGNQISNLSJNLQSQLPKUKQSPJRQIQSNUSQRPMSZGSMRLQQIIWNKOPIRNLTKNLRXOLNLUSQRRIOPKPXNWSR
PRKUWORNOOORIHQOKMPJTNJTMTJPONLMOPKPRRLOOQQLKUSQRSKTSVQMOOLPJJSPILOJRLNTLTKPOOJNLPNPRSKMNJQLMTQQSQKTRTSMLMPOKIQNJNPJRLKS
KOKMSQLNMQJRSQJQPJRIMSQQRTNSTSRMLKPQHKTPHOPHSMMTJQLSVOKMLTGSSQIQOJPLLRQQRRNTTSSNMMSRHISNHOQISMLRKMKSURLPJUHQRQJSQJQSLVSR
RNNSZGTORNSSHHWOINPISNKUKRLRXOLOMVSRSRJPPJNWNWQQRPLSUKRLTNQTHIUOJOOJTLIUMSJOQOKQJSMQRULMNNOKKTSRQTJSRMSNKNQSHIULILPIQLLS
KVKROQLPLRVRRSJSPKOKPTPPRQKURVRMJMQOJGRNGMOJRLMTLRKNQPJNMSJPROKSQJOOMTQRQTOTTTSMHLOPHJROHNPIRMLTKQKSXPKNLTFRSPJRPIQLJTQQ
QSNTUQTNMNRPHJSOHNQIRNLSKPKRUQLMLSIQSPIQQJQRMURQSMMSZISOTMQSHHVOJOPISNLULOKSXOLOLUPQSSJOOJQWNVRQPYQTLQPPOQMVRMVQQOOPPRRS
TPMVLTTUPVWNRVRUOMNIOYVSPMNOLTOPPQNQORQSUQQPQQQMPQPMMOQNROLPPOOOOPSOSNROMNUJFUKTSUNM\[JR[TP[LUWJXOXMGPWTWIWNLNZOQYPLUHNN
YKI]E_TKFZ^INLbGIRUU_FAdG\GVLFVZOCRTYQO^YNgENCfYRH:TXGMUUWIOPWV@Fe]ZRU\[LI\RTA>RHTOWFUSMQUDK3TeWVP\NLJMPSWGVWPTQVSTTPOWK
RPKUPHK_RKHQTNRKTQVXGNHYOTNTJUOQQUKWSPUQTNSOPOTRTTLTGTSXQQVNRVUTMRRGMXQQOMNOJ\OQMMLONQRNRQOOPONPPOOLIMNOQOTOONPQROQNSMNP
MIONFXPOSNQNNRSQROONNOPKMLRLNKMOQIVSPMNVQPRNOJMNNJ^TE_HJHWJVRJ^FSLJOVGLXOUJLJDV\QFLHTITYWL]IFELMXIBLXN;RQXQNNRSEN^[THU\S
LS]JTLCVNSOXLERNURYJ<UV[SRUQLMLQONKUTPMVWPRPQOUNRUMSQLPQLOIPRMTMRULNGQLQSMSSIXQRRSOUSRTLTPPPNPSPUSLPLSSWSN[OPUTWNSPFMTKO
NLIPI\OOSNOOPQQOOPQPORQOOPOMGMPKPNUNOQOSNPQKSMPOPIMNJUPPOOOOPSSQSQORNOQNNQQJOLMMOJVQPNOPONOOOLNOOWaMH]KRKLFVNLVSUJINWNKM
LUQNMITWSMKJRMOXULYJIKDMLHCKZMBKHUMJMLMWXXUNTPVJIYYGVUMUOMITQHKHLJYSDUTSOKRTNTLNMSLTQMOTTORKWQROTRTSSPTLPTMSTNNMRTVPHTSM
RQZPHONPRQLRSQUMSOMOORRQTSOLMUOLRL]QPSTQNSNFKTLOPLJOI]RPTMNNPONONQQOPPQPQPQPGOQSOMUOPOPTPPPLRMPPPIMOJWPPSONPNRQQOQQQQPQP
PPQKONPOPKVPONORSNQPQNQPPOYPHYTMLMLQQMVJMWROQRNSSTKNJIKOTNLLJTRUNRWIIKJKZIJJYLEUHQLIROUMU\]UPWTMIWOOSVQRONHZLMQQYMZVTSQ_
QTHRPSORMRNVRNLRTRQNLORLSQTSRSOLQSUMMRNOORKNDSTRPKXRKSRPOPNTTRTPPONPORTOQSNLJSQKRP[RQTTUSSRJJRNOOKLPJZOQVQQPQPNPOOPPOQQO
POOPGOQSPMUQPOPUNOPKQNNNPKOPKXOPRPQRORPQNPPPPPOPPPPLNNOTNKTPONOONOQOROOQURXMLXRMPJMSQNQMNUKOLSIORPQSNLKQQRMLQROROQSJJMKS
NNNMVJFQGSGILNRJOVQSTTKHJQQKPTJTQNIOMNOQNLMUXRLVORGTPSOPHTKURSLQTQPOOMQNROTPUPQKORSQPNORPOQKHTSSRJVRKXPROSQRRQSOOPMRNQSS
ORNLMSROQM[SQRTTOPPHOSMNPMMPJZOPYOPNPONOOPPPNQROOOPQFOOQONTPPQOVONOLPMOOPKPPKXPNSORQOROPPPPPPPQQNOQLJNNQMLROPOPQNOPOOONQ
SWYOLTRPOKKSPQNQOSPNLRMMSMNOQNMIPSLPQTQQOPOLMPJNNOUQVLRMJSEJJONJTVUTQUIHONOLPSQNSLMQRQQUSMSY[SKWKKLSPRMNHRRSQMOSSPOLPORN
PLSRRSSJPSSQOQPPNSOKKTMPQQWOMSOQNSMOQQSPQQMONRPROSPOKTRKQMZQQSTTPPNIOQMNQLMOLYQO[OQOOQMOOQPPOORPQPQQGPPPNPTPPPOTPOPKONQQ
OKOPKZPQUQPQNRNPNQRQQPQPOPQMJPPQOLRPPPNQQORPOPRQSWYMLTOSKLPQROPPPPSQLTTQQQMOQLQJPRNRSORPSPQKLMNNOLSRRJMOMVJMLLORMRVQRQJI
NOJLKPTPQOQRJSMTMLTWXRPXSHTOVOMNHTMRMQMTRPPNPOTNMOSQTRQHSRUQPNOQNQOJKSPRQLVPMUPPMOOQQRSNQRORNQRROTOLMSQIRP[QQRTRQPRKORQQ
PMLPLWNPYOSOPQMOMPPOPOQOPOPTGQORMMRPQPNUOPOLNNQPOLOOKZPPSPROORMPNQPQOOROOMPOIQQPOLUOOOOQPOQPNOOQSUYNPPOSMMRQRTOSQPNSMSPQ
OQOQTLQKQOPQQROPROPMLNQPTONQQILQRWGNRSPSTTUUIPLKNNOOKMTSQMNQOORTQOTXVPUYPIORUPKPHRKROTOSVQONRQSMNQRSTQSJMQSQQORSPRNPORMM
OITOMWPPNNROQOSLQPQQRRSRQOQPOUTSQPZPSSSUOPQKMTQPQNMQMVOOZQSPQRMQQQOQOQROPPQRHROMPOPPQQOROPPKMQOQQMOPLYPPUPROORLQPPQPOOSQ
ONPPHRPMNMSOQPNSONPPMPNQPVWOQNQQMMLQQSMTTQPQRPONOQNOSNPIQQQRQQOOQNRMMQPNOQRTOINPTVINLQOOUSTVOQJKNNRPIKQRQLQNRNPVRMRXUNQU
OKKPWQPOJUPQPSMQWOQQPNRONQTRUSSKRRSRRMPQORPLNQROONSSOVPRKSRPQSTNTRNQPPSPOOOMUTUMNN[RQQSVNMOIPSNOQNNOPUQQZOSQOQOOPOPOOPPN
QPQRIQOOPPMQQPOSQRQKMRQPOOPPMXPOTPOQNRLQMOPOPRSQPNQOGSPPONQPPPNSPNPOMQOQSUUMOOVRMNNNRTOMMRNSOSNRPTNTRMMKTOPMLRQNRPRMLOQS
QMTPNGPNWTKPMPQPVTUULMLKQLQTILOURMOMNLRTSORXTOQTQLMRVRNOJSPQNQOQQPNMPQQPNQSQUTSKQPVQQNQQMSNLONQQSMSPPUPPJQOMPPOOLPOQNPSS
NPQNMURJRS\QPRTTOMPKNPQQQPNOQTQOYPSQNROQPOPOONPNQORTIQOQORKROOOROPPIMSPQQMNPPWPNRNQQNSLQNOOOPOPQPNQQHSPPMNMOOPNSRNOSMQQR
QVVONQRONLKMRQOMKOOQQPRQQPNSQOMLOQQOORPOQORLMPMRPOUNOGKRWSIPKMOPSRSSMQIKRIPVJLQOSLPORMRSOMNXXNMTOLNOVQRNGSLQOTNRTPOMQQSO
OPQSSURIRRYRPOQOPTOKOONQOHUQNUOQKPQOPTRNPRMQQQRROLPNMTRMRR[QOSSVPMPNQRNOQSQPQSQNYQTPLSQPOPONQMONQNQTHQNNOTIQOPORQPNGLRNR
QPOOQUOPOOSQNTLRLPOPRPNQOMQRGTOOOMJOQQNRRMOQLRORSZWSKQSSKNILRSRLLRPRSRTRORLSLNKNQQTNPTPQQONJKNQQSNXMOHNN[WLPJMORTOTTQOFI
RITWMLRKTJXQNLQVRMP[[MOWPJQPWUSRESJQPVOOUOPSQQQRNSTSPURHNQ^QOQNQNRMKOMSQZX[VF^XY?\JEBGDGeJSE[[USEDDYANJBaM^HJWGYZBSDFEJS
JZYZXL][[XZKHC8XB^EL<a]ZVEV>QGEG\_aODXVEY[EUBHI]XT]\\YD[_]F[SG>?QCgEK?__RODU@\FIG[aJ^DSXDW_AVFEH\UJ^Z[\IYa^SYHH=8X@cCK;e
^TXDY<KIFE_^ZM?WZCZ]CXEEKdWUa\]]EWc_H\SG9@W?gAE;e_HOCY=]IFEcaG\@XZ@Xb@ZICJaXJaY[aIVcbNZGG::Y>e?E9gaGYC[<MJECb]SM<W^AZbA\
ICJhYRcZ[_FUfbK]TF7A[=h=A:gaDUB]<^LECb_FY=7\?Xd@]LBHf]IbWZ_KTedL]IG7<[=f=@9fbB[A^;UKEB_aJP9a^?YdB_JAHg]NdWYaHSfcL^WE7@[=
j<;:gc@YB\;\MDA[cFU;4_?Xe@_PBFbcJcUX_KSedK_TF7>[=g;::cb?\@^<XLD@^bGQ9k_>YeBbLBHdbKaSS^JQbfLcZC;@\@j<7<\e?\?Y=\OE>VeFR83^
?Xf?cOCE]jKgPT]KRbfKcZD;?[Ai:3=[e@]?Z=[ND>YeGR8s^>Xd@cMCF_dFcVPb^PXWPPOHHIOOHJSIUILFKISIFIHHKLGIKBLFEDNFJEDHIEHGHMJLQHEB
CFIJITEIJHJAJKHSXQHVFGRMFOFQLWCGKQKBJHKHJHGQYMFMI\VZVRJDUIHGHEEECDFFKEISLXGNLJE__XYXPLHJFCCX[]YIKHOHEBBNVZBRGHMLIECZ]STM
NbZVIG@PSb[WIED?FaXTMGE;<XKTIXESUKZGSFTDMEISGNX\SKDKSGFBHPIOEHFFGBKQV[GIIBCFE@TPBUGJAANHIVXCHIPKFCIFRVBNLNELKIFJUJIKKHDY
GBLOGHGH\dgPOFNOUfhPURKGV_gHECDDCCAEHBDHGCCEFDH@EEFE@FCECXYVZYVdffgffellmnlPPPPPPPPPPOFVHHHOFFDDL=ERFDC=ABTKWHH[_b\_^[df
gfePPPPPPLNNMDSJFEFB@GDD@?;KICA@>KNIJCDZZZXXX^efggho_SUNYLKlWWVGPQLlZJYQVLMfbWXXN\MpXW^UYG]db]\[UVQZ]^[cXYZU[[^^YQY[]^_^
_]\[[ZXOZ[[^]\Z^ZSX]bb__][XNJJFfDPedP[\PPTCLFUHVIJKV[HTIKCFCHHCMAZDIF\TFXBDLMLAFEEKCERFRFYHGJW_@KNYC[EUZA\ALEFIKRDXJIKCK
EXNGXSHIGCGDIEFVUFXD^[_bXLHfYWTLRNHTLHQGNLD?^aaeedROVHLLQNZ[_]>GCGODRSWXX[NI@FHILKNVY\jb\I]GCZc_WVR]<U]XMPML:GY[SUQXXK^T
NBFGFSLDOUKMKIIONJN[FRMBEEDOSGYKUSLUJJVLIHVBNGI>=XDUGOILYELINIXJWECVHE^NMJGSJ\JYWJNEENU_EUMOGG]WLZVY^^i_[^dffhmjikooswIU
W]_aJLX]__TLRY^aOEPSU\ADDEPMF:?AAECG@;@>L??PDCJVINW^>YVVWZYGXSW^UHWVPYGJGGSKH>@A>@A?DA?EVQIDCCBIaV\cMSUX_bKJJW[^JJHMQWCC
FFGLAABBDEDAGADEI?=@AECOUL[V]]HJKWONY[KKPOTUR\FHGSIPJ[HIKIJJJNKKIJHMGRZULRMTOS\VYXZT[OCDDHLSYY]_\cNGFJLONRURGSA@FHJHJNUV
ZYeMPe_P\VPPNEUF@ZTGIUJMFIGIKIEGJVXVCNIGEFFFKIFL?CHFE?TGKYHFHLGBJRHNHAJGCRJO@TGGJFIMYSJWGEOMDNUGXLWLYFFHLWNIZDSTXZVFEATR
NIFHFFFDLUMOPI]RQQKIH_Z[YZMKCAABC\ZVQHGIDBFCEYPLWJKFDDGEBEZAFCJ_WRFCBDSbVJG?@>F^UXK?A>>[YSNG?HKIBUQFIHQJCYKJVGREBKMBDKGA
LVIGBHIHMLEHYOLAGDH@EWRIIHQODLIQHTPWFHNDGCXGFONHTQIFH>JKTTEAJEWOIJIEONX_cPIGIJXX[N^IE\TSW?BBBBCCGEGHGFCIEFEFGFEGGMMIOSJV
X\_aZ^fehhfahjmmjPPPPPOKJOJHMLBI>BESEBJF@BHIAH>FNNUWIP[_\a^UegefeMHKKEJZKI@FDIIIYF@NFJCACHKGHFDHULNJHLSNVTT^bddeemgdbWKQ
KocbTTPKIka\XVOPIe\MJSJGGfVLWKHGJd^bW_XWb][T[bX]\WU][Z]VWffdecc_]\ZXGO[X\^^^\\UUKLc^]\ZYUNNJEhBPffPXYPPV@ORUFCBME]KD_HNE
AIJGEUBTEVBcVYRCHJICBUDGPJBVBTHTHCHJLFSAYIONFTRKCZGBCAYJJON[HJCVKH[IMKHHJFJCGJDGDUaZ\^TJGf[WVRVUVPQIELTIIBZ_egffXUHEEGNV
Y^bfBHDFAEHGU^beHPAAFDENXX[Yi^^F_JCX^ZZWLb=Y[USMIT9XZWHPUW]IFGEBRBKDVVHCKR@AVHVGMNYDW=EKFVYYFMLFPVIKUFMSOLSCFHGIFTGNJEDC
[WUGOTQT?WKWVRXJLHMREJTIJKLPLWWWWHLCa[LSRW]Kf_T__\ecmgfjlmqoRZ[_ccNMW\^_BMXZ]^FHLSY]<@>BGKDE>BAB??ABDD=?A>@>DWN_X\TO]X\_
KYYLWYPNRQVWIFG<DMC>CG@BEACDAICCA>ABLOYVXbSMRY]bNMNR]^RCGISZEDEEIQBHABFJE>?EBEBEB@J?@ILOYWL]CQTJIVNZHJKKLSNZFVIUMVQZJLKJ
NSSYHLKNDQTQTNRXVVKS^QMTPPHX>?CEIMUZ]a^bEFGEJJJHSSOY>@@EIHINT[Y_hYPgaPXYPPSGLQDcJ[A\JHGVJLHH@^B]]YG[JL?FGJEEHEAAF?U=^SZ]
MJJ?C?CIJXGDAAEFD[Db[OYHLBKGKTCTXKIFXDZL\HUIGND\WM[OQPW\YIFASKMHHDECCEGJTWZTXOXWOF?aa^]XLJBCC@@\YYLIHGLCEDBNLILIIKOGJDCB
\;L@IcZTHE@AObVOE@?@EcYJD@>AE]TLIHNVNGMFXCYDPGLCTHIYGFAGFCLBXUKSCRANEU?FWIKEFECBZJKITJLHRKICIHJLIHKXKGCSJKDPTSKSJLWQVJXN
MVMTRXWILMOUW\_NJDZ]\a_LNGGOYY_B@CBDDEHHIMLIGILRJUNONSMVXWWXXVZZ]_]Rabcc_WdfhigKOLMNJMVNFCAGNAD@ENNHHCBGTSQHIYZVWYLMZXYX
WTccccbKKFTH?ELDHF?AGFGCCHPPJHGKTLHGFMKNLMKTYXXXY[eddefnibZQSJFoh^YQKJGk]^ZQUNKdSSLPKDFgKMQMWQW_b^VZVXJ_\^^]^TLZ_[\\YXZf
gffdba]YXRSNac^]^^ZXTQKW]]]][YTMOIGj>PgfPZ\PPUGBMIEAIQD_YD_BVHHFNHDDEZFSAVYATKVHYSPOBJMNIOAXKQGBWH[JXI]OIDH]JTDZF?KLGMAL
SICWCKJH\SZDLBVOEHDKSKFJfa\\VNDg][YXZ[ZYVMFJMHGD^dfghiPJKJJGPX\_ceGGGHGFFQWY_aBCKHKJMKXW\Xmb_L^GH\a^Q\UZA[aWLEOJ:ZaXLIQL
ZIIPSQLRRHC]CGRSDKGKQZ^IOG_DGTEXESBSKQSWLVTVWVUJHB=O@LCHBJJUL<NI[TK\LZJKHJTRXHXYHZLQFGEOGVGVU\MSUYbWRS_U_ZdTX[c[ecjd_gjl
mpUY[_bcIMRY]_HHRTX\EIJQUZEEBFKUGDC@GSA>B>DQ>@A>?DFPYLX\X[WWV\GQSU][HHMFIREFGHFRJAFEGLECBEHJZ=GC>E[[\][bMSXY\]UULSZ[HIHL
UVBFFIJMFCFEGIFBBACFD=@>@BDHGJVWV]CIGKOYS^CJTRSTS[GJKNKPQXHHSLTIRXJJLOJJQTGKLMMKONNHNSQSYR=@BFHKSX[^_aMFCDGJKQVYMZ@?CEII
KNWVZZmJPe_PXXPPUFYEGeNc@eKJHMNGVHDcE^ceF_A^=DIDP?EIC@AAW=bW\\SXEIA=EFEXX?A>BI=WHfZU\>RBBHCXTIEHEGICZE]M^DDJGYYIZBWQ[\ZH
C?SJHFFECBHOUX[[\\\IMSUNFdd_\WTICB@?>bd^WNGECC?><R^UPGKGDFEDAA\;J?GcYXME@?Jb[QFB@@Cb[QEB==C\LWHFBJMDT@UOVIHELEZEDOHEH>LE
OBFWYSDRLLEXBJVLJHH=ABTEKWKEIDGMDFFCVOWLM]UIIFFUMUIITQTK^TWGYTWTP[ZUXHOLKS]]^LJLKQ[]cUGJU^\]VCCCBEEKIJJKJJOLOQNHTJLOLMWU
UUTWZ][][V__aa_TcffgeH\FHKHBRBHFIEIUHH@RKKHHCGURLMESVUUVIVXX[XTXbcccaEDESUCMWSHC@FSHEACIKHIHCHQMJFHLQPOOKTWWVWY]bbbcdld\
TYQHHle_]XRJIi]\XRSOHd\JTOIMHfQWVUVFG^^]XUXWX^\ZYZZ[WWZZYZTYWdeeecb^\YVLLW]c^^_^]YUPIX]^^]\ZWURLGn=PjhP[]PPUP@MI>DFYE]\@
g>YDDSFFVLA_BY@\[@^D]HJWDL;BEUFNMZFZ@@II^XWGYSI@]]E]@aI=H@FECRRIF^GUJJ\H]LFDFHEI@\RL\Gjb]]VIBfc\\XYXS]ZVNNGBB>aeghghURRI
HIPY\_cfEJHKIHLMX^a[MKLJLILIXX[Po_cKbHG^_a]YZT>VZ\[NKR9JS[\WT[ZYKQ[SLGJADMJ[TROJ[MZI\GXF_>@[G^NUYKUQS[IUTWWN[CG@6O=BCRBO
BV\:^EXTW_L\XZNFTLTDUDIWITJOG\VXXLWXK\MWdYYWW[]^cWSXZ]bcj]\[^ffgX\_ceeHMVZ^aHGOT[_FEIRW[BACIJS?@@CFM==>CES<;<<AETZXZY^WY
ZY[]HQXTUXTGNLTTGFIIGJFCFJDIIEEDJFADAEBBT^_\^_UWVX]^QRLVX[JFIMTWDDFIKOCCCEHKA@BDGGB=ABCDCKQUSXZXDTGSPVWXCKLLVROYJTOQQUQX
FKJHJUSULILMKMQSKMNRMLSLJJSNMQUV=>@CGJUZ]acdF@>DHJJSSXWXABBEGGHLVZ\_w?Pc]PUUPPQDY?Gj\f=gDHDGW>KA=k?fij=i;b7BP<cACKAB;;e7
aWddLaD\@8;EBT_:H6BS;g=j_Xe;Z<?L?\EADFE@TAb?eQc=EVEa\Bc?[WZ[ZGC?IECBCBCDNXYYZ\][\GHJLMEda]_ZWJB>@=?_b]UNHGDDB@?ZUINKFHJG
IHDD[>PBHaZZRDGBB_YTLED@?aZNJEDA>ZG]YLGBOFYJ\DVMIXSCYFEFEANAXHOJBRNVQLUZ=eELLFFBH5@=dYZDLHGMJDDAU@KHIQP\[KQCJVHXL[VGPPZI
LOWLIFFJLL[IJKK[R]cOGKYUW]aGLZ]Z^\^BBCCCFJJHIHLMRLMLKRSSNNMSWXVUUXY[[YYY]^^]^YcddddIGCOGBFHEIDGFNJHEDEMHNMEJJHILHSUWXXRS
Y[[ZW]aabb_DGBJFCKIIHGCOKLJIFLMQNMILTLMJHRUWVTTNVWXTWX]]\]_g^XXLLJJhb_ZWRMKe]ZVMPOJbXRRLIHKcUTSLMNO^[ZZWXYVXZ[WWYWVXUUVX
UTVdddda_\ZWSOJIZ_]]]\ZXWRGU^\\ZYXWUSMHzAPjjP\_PPT\?_F??B^DLd<kBcHHKGDNOHa?Z7J_<eAbLIO:@6DEWIYJfGa;?:Ae^SKULE<k]<b<kG>T@
DL6PAV=gAcAYdEdLEIJ\EP;eYM]DnaZVOF@c]ZYWXTPZYVUOLJGD\abeefQJFCDBIVaciiILKEGGINX]_\YUUKLHGJTVVPoVaKbLGXZ]_^ZY>TXY]XKN8HVZ
][ZXWKIT\TZBNGEXJYRBLWXXIYYHSBfH@ZAbIXRUaL[\VUELY@Z?F?8^8GB\CYAXX8dFZRV^?[VdPMZLPFX@JQ@VKZLQVJGNYJGZJ[e_[YWWY[\UWXR[^aia
\]YaegX\_cefFOXY\aEGOW[_DEKTX\CAFJOY@ADFLW??ADFP<;?ADJR[ZX[]RRVZP]HOQVZXLIMSQVLHIQMNEGHIJJHGEGFHCACBEFV[[Z\]XVXW[]QTPUZ[
JLOPWXGEGKOQDBGHIMCCDHHHCABCEEGGLTWWW[FJLOUPXYFGNKVWUZIKKOWTUXGJRMMKTQIKKKLLOSKLMPPSURSKQLMTTV>?@CHJUZ^bdeIA>DKJOUVXZZEC
BDHHIMTX[\~CP[XPNOPPL>Y:Sl_i8f@A>IX:P=9o:ekr;n5^27[6mA=M@E42v2aKbeEi=p>45KAUc5H/?h4k4neam4d9<S9k>B@@>?Z:e:kMk;BT?fQ=j=][
^WZDC?GFDAEIIFMSUWXYYYZGIJOTKcgYaWQFE:D;?YUYWUKEEIFDE]ZKHHIHJKHRJIXCOJKWVTMMKGJYTSNGGFE\UQKKIGEYH[ZFFJIKMLXJVH\]aGSRD>HC
SO_YUGFON\I]Ub5XWWWB\A]->AeN[HUPYHPb@FPCLIECIFF]F>ECJVY]OBLCPHFIWVFFHJGT]XSVVWTUXTMSVXTZQISWTXWXYDCDDCDNJGHHISRLKKLQRROM
PVSUUSOWYZWVUX[[ZXY[_a_^aJIJGNNWJJMFJOGIHJONHLLIILOKLLLLNPSMRTUUUVSV[Z[[[JRIHGDJKJJEFQMJLIGQONLJJMTQPLKOSTRMRNVUURTUXYXX
Z^YXVUTTP]WYUSTOT\XWWRTPNVTLLKJIO[WTVVSWRUVVWUUQUNPTTTSSQLMNRTTTQ____]YXSPLKGL^a\XWTTQOLHWVWXVUSSRPMJ~JPhhPY^PPXdAhK;GG_
@En8q>iJXQ?AB^]d:a79i7j?jYN@:=0OGZ[STjBb9>-7ba>VOG99e3Fm@tV=D9CB3ZA];iDi;Rc=fZ=FCb?h8iJYaLqaSKE@=LQHCIQMMVVVVSRLMLSTVXZ\
^LHAHDRHX_cdSTTKLKKIMQOX^Y_XKEDLIMGKjIYJ^MCRY]Wa]M>NOUWZSV<FLXZZZ^WKILPKOLJSLTYQMG\MX]QM_OSC^b<ZFPKZJ\dP^JRNBK[Ac:T>4aBE
ONT]EIc:aOVFDUJ^Ub=DIBCVN;JC@KPD\YLHIKINGELHf^[UXOTa\WKMWLWbc[^\]^bcUX[^bdJSWY[aFMPVX\FIMUWZFFLMTXDEHIUXACEHQTAABEHMVXSW
ZXLSNUVXJLUXQVLLQSTVNLQOMTHKLLLJHHIJIIGFEHIILLSSUWHKNOUXKMQTVWKJLRVVKKKRRSJKLNSVJJJLMPHGHIIKIMORTSTYNNPSORVVHMKLSTVYJOLU
USUTIPRMMJNWJLOPNQMTOMPOPROVTSPOMRNWCDDIKNTX\_acKFCELOPUVXZYNDFGJNQSTVWY
`
