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
	"regexp"
	"runtime"
	"sort"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Langton's Ant, in the order that a turn flows:
//
//   - the protocol, the rules, a round, a player for each kind of grid, and one
//     for when the kind is not known, with its belief about the opponent;
//   - for own grids, the planner;
//   - for a shared grid, choose and what it calls: the tree, the endgame solver,
//     history, the prior, the evaluation, the net and the fast walk;
//   - pictures of a grid;
//   - the review, which reads a game, judges its picks, reports, and sums up many games;
//   - the net's weights.
//
// The one-file bot leaves out each part whose heading begins with "Tool:", so no other part may use one.
//
// The game's own words:
//
//   - A pick is a white tile that a player colours before the ant walks. The
//     round's first player has the first pick, and its second player the last.
//   - A walk is all the ant's steps after the picks. A route is what was traced of one.
//   - A margin is one player's tiles less the other's after the walk. It is the
//     mover's, the player who is to pick, unless a comment says whose.
//   - A fork is a white tile that the ant meets, or would meet in the two by two tiles
//     where its steps run out. No other pick can send the ant another way.
//   - A threat is a fork with the margin that the second player would have if
//     that were the last pick. Its walk is the one that the pick would cause.
//   - A spoiler is a white tile on a strong threat's walk: picking it undoes the threat.
//   - A reroll is a white tile on a weak threat's walk: picking it gives that
//     fork a new margin, as a throw of the dice would.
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
	g := &antGame{console: c, memory: c.newMemory()}
	for c.err = g.begin(); c.next(); {
		switch numbers, _ := integers(c.text); {
		case len(numbers) == 2:
			c.err = g.answerTurn(numbers[0], numbers[1])
		case g.between && len(numbers) > 0: // that the header comes only once is an inference
			c.err = g.begin()
		default:
			c.err = c.mistake("a turn is two integers, row and col")
		}
	}
	return c.err
}

// begin reads a header. What is known of the game stays if it is the same as before.
func (g *antGame) begin() error {
	h, err := readHeader(g.console)
	if err == nil && h != g.round.header {
		g.player, g.planner = nil, nil
		runtime.GC()             // left to itself, the collector lets the heap double first
		if g.verbose || pasted { // the site keeps stderr in its replay, which has no other word of the header
			fmt.Fprintln(g.log, "header", h)
		}
		g.kind, g.planner = g.grid, newPlanner(h)
		g.player = g.newPlayer(h)
	}
	g.round = round{header: h, seat: second}
	return err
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

func readHeader(c *console) (header, error) {
	var values []int
	for more := true; more; more = c.next() {
		numbers, ok := integers(c.text)
		if values = append(values, numbers...); !ok || len(values) > 3 {
			return header{}, c.fault("the header is three integers: dimension, picks and steps")
		} else if cause := impossible(values); cause != "" {
			return header{}, c.fault(cause)
		} else if len(values) == 3 {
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

func (g *antGame) answerTurn(row, col int) error {
	h := g.round.header
	switch {
	case row == roundOver && col == roundOver:
		g.round, g.between = round{header: h, seat: second}, true
		g.answer("0 0") // wanted, but ignored
		return g.err
	case row == weOpen && col == weOpen:
		g.round = round{header: h, seat: first}
	default:
		if cause := g.hear(row, col); cause != "" && g.typed {
			return g.mistake(cause)
		} else if cause != "" {
			g.warn(cause + "; ignoring it")
		}
	}
	if g.round.over() {
		if p := g.round.position(g.kind); h.tilesOf(&p.grid, white) == nil {
			return g.fault("the round is over and no white tile is left")
		}
		g.warn("this turn is past the round's last pick")
	}
	allowed := g.answerBudget()
	pick, outlook := g.player.choose(g.round, allowed)
	g.round = g.round.with(pick)
	g.between = g.round.over()
	g.explain(fmt.Sprintf("pick %d of %d: %s, expecting %s; %d walks in %v",
		len(g.round.ours), h.picks, h.name(pick), outlook, allowed.spent, g.now().Sub(g.arrived).Round(10*time.Microsecond)))
	if g.verbose && len(g.round.ours) == h.picks {
		g.explain(g.round.ending(g.kind))
	}
	g.answer(h.name(pick))
	return g.err
}

// hear takes in the opponent's pick, or says why it cannot be one.
func (g *antGame) hear(row, col int) (cause string) {
	if !g.round.has(row, col) {
		return "the opponent's pick is off the grid"
	}
	theirs, t := g.round.turned(), g.round.tile(row, col)
	switch ours := !theirs.allows(sharedGrid, t); {
	case !theirs.allows(ownGrid, t):
		return "the opponent's pick is already taken"
	case ours && g.kind == sharedGrid:
		return "the opponent's pick is already taken, by us, which means own grids: pass -grid own"
	case ours && g.kind == autoGrid:
		g.explain(fmt.Sprintf("own grids: the opponent picked %d %d, which we hold", row, col))
		g.kind, g.player = ownGrid, ownPlayer{g.planner}
	}
	g.round = theirs.after(t)
	return ""
}

// ---- Langton's Ant: the rules

// A header is a league's grid dimension, picks for each player in a round, and steps of the walk.
type header struct{ dim, picks, steps int }

func (h header) String() string { return fmt.Sprintf("%d/%d/%d", h.dim, h.picks, h.steps) }

const woodDim = 15 // of the statement's league, which has own grids

type colour uint8

const (
	white  colour = iota
	first         // the round's first player, whose colour the ant starts in
	second        // who has the last pick
	wall
)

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

func contains(tiles []tile, t tile) bool {
	for _, other := range tiles {
		if other == t {
			return true
		}
	}
	return false
}

func (t tile) block() int             { return int(t / 4 % maxBlocks) }
func (t tile) paint(c colour) block   { return block(c) << (t % 4 * 2) }
func (b block) at(corner tile) colour { return colour(b>>(corner%4*2)) & wall }
func (g *grid) at(t tile) colour      { return g[t.block()].at(t) }

// toggle makes a white tile c, or a tile of c white.
func (g *grid) toggle(t tile, c colour) { g[t.block()] ^= t.paint(c) }

func (h header) stride() int { return h.dim/2 + 1 }
func (h header) blocks() int { return h.stride() * (h.stride() + 1) }

// tile also takes the row or column of a wall next to the grid.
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

func (h header) tilesOf(g *grid, c colour) (tiles []tile) {
	for t, end := tile(0), tile(4*h.blocks()); t < end; t++ {
		if g.at(t) == c {
			tiles = append(tiles, t)
		}
	}
	return tiles
}

func (h header) count(g *grid, c colour) (tiles int) {
	for _, b := range g[:h.blocks()] {
		tiles += bits.OnesCount8(uint8((b ^ block(c)*block(allCorners)).whiteCorners()))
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
	last   tile   // the latest pick, or noTile if that is not known
	limit  *limit // on one pick, or nil
}

func (p *position) mover() colour { return first + colour(p.left&1) }

// A limit narrows the choice of one pick to some tiles. The picks after it are free.
type limit struct {
	left  int // picks to come when it applies
	tiles []tile
	has   [maxTiles]bool
	hash  uint64
}

// limitedTo is p, where the mover must pick one of these white tiles.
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
	p.left, p.last = p.left-1, t
}

func (p *position) undo(t tile) {
	p.left, p.last = p.left+1, noTile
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
	for a, n := h.newAnt(), 0; n < h.steps && h.has(a.row, a.col); n++ {
		t := h.tile(a.row, a.col)
		next, leaves := a.step(g.at(t))
		stood[t.block()] |= t.paint(first)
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

func (r round) with(pick tile) round {
	r.ours = append(r.ours[:len(r.ours):len(r.ours)], pick)
	return r
}

// turned is r as the opponent sees it.
func (r round) turned() round         { return round{r.header, r.seat.other(), r.theirs, r.ours} }
func (r round) after(pick tile) round { return r.with(pick).turned() }

// position is the grid that the mover picks on. On an own grid its tiles have the ant's colour from either seat.
// One of unknown kind is taken as shared, since what is white there is white on both.
func (r round) position(kind gridKind) position {
	if kind == ownGrid {
		r.seat, r.theirs = first, nil
	}
	p := position{grid: r.whiteGrid(), left: 2*r.picksLeft() - int(r.seat-first)}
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

func (r round) allows(kind gridKind, pick tile) bool {
	p := r.position(kind)
	return p.grid.at(pick) == white
}

// score is the mover's tiles if the ant walks now.
func (r round) score(kind gridKind) int {
	p := r.position(kind)
	after, _ := r.walk(p.grid)
	return len(r.tilesOf(&after, p.mover()))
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
	return fmt.Sprintf("%d tiles on an own grid (%s)", len(r.ours)+len(p.picks)+p.gain, p.proof)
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
// So a round begins with the shortest plan that wins the own game, and goes on with the shared search,
// limited to the picks that keep the plan's score. At the statement's dimension that is all.
// Elsewhere the shared game comes first, and the own one gets only what that can afford.
// What it can afford is always judged against the opponent's best replies.

const (
	safeLead      = 10 // tiles; a game between equals seldom swings so far
	slimLead      = 5  // tiles that will do against an opponent that ignores our picks
	mostSacrifice = 3  // tiles that a pick may give such an opponent, whatever the lead
)

// A hedger plays while the grid may be of either kind.
type hedger struct {
	ours, theirs *planner // of each player's own grid
	searcher     *searcher
	belief       belief
	rounds       [2]standing // by our seat
	lead         float32     // in the shared game, over both rounds, as the latest search saw it
}

// A standing is the least that our margin in a round can have been, on each
// kind of grid. Until the round is played, it is that of an equal.
type standing struct {
	own    int
	shared float32
	played bool
	heeded bool // by the opponent, at its end
}

func newHedger(ours *planner, s *searcher) *hedger {
	opening := ours.opening()
	ofOpener := s.evaluator.evaluate(&opening, &budget{}).value
	return &hedger{
		ours:     ours,
		theirs:   newPlanner(ours.header),
		searcher: s,
		belief:   firstBelief,
		rounds:   [2]standing{{shared: ofOpener}, {shared: -ofOpener}},
	}
}

func (h *hedger) otherRound(r round) standing { return h.rounds[r.seat.other().index()] }

// isHeeded is true if the opponent seems to heed our picks. If it did at the
// end of the other round, it plays for a shared grid, however it opens this one.
func (h *hedger) isHeeded(r round) bool { return h.belief > 0 || h.otherRound(r).heeded }

func (h *hedger) choose(r round, allowed *budget) (tile, string) {
	h.belief = h.belief.after(r, h.searcher)
	p := r.position(sharedGrid)
	if r.dim != woodDim && h.isHeeded(r) && h.lead <= safeLead { // a close game affords nothing
		return h.settle(r, h.searcher.choose(&p, allowed).estimate, allowed)
	}

	goal := h.aim(r, allowed)
	if goal.isPending(r) && h.ownComesFirst(r) {
		return goal.next(h.theirs.best), goal.outlook(r)
	}
	if r.dim == woodDim {
		p = p.limitedTo(h.keepers(r, goal.gain, allowed))
		return h.settle(r, h.searcher.choose(&p, allowed).estimate, allowed)
	}
	return h.settle(r, h.compromise(r, goal, allowed), allowed)
}

// ownComesFirst is true while the plan's picks need no leave from the shared search.
func (h *hedger) ownComesFirst(r round) bool {
	return r.dim == woodDim || !h.isHeeded(r) && r.picksLeft() > r.picks/3
}

// picksForPlan leaves a third of the round to the shared search, or with a safe lead only the last pick.
func (h *hedger) picksForPlan(r round) int {
	switch {
	case r.dim == woodDim:
		return r.picksLeft()
	case h.lead > safeLead:
		return max(1, r.picksLeft()-1)
	}
	return max(1, r.picksLeft()-r.picks/3)
}

// A goal is what we want of the own grid in this round: a gain, and a plan that has it.
type goal struct {
	plan plan
	gain int
}

// aim returns the shortest plan that wins the own game even if the opponent plans perfectly
// from here, or failing that the best plan. Most of the budget is left for the shared search.
func (h *hedger) aim(r round, allowed *budget) goal {
	other := h.otherRound(r)
	theirPart, ourPart, lead := 4, 2, 1
	if r.dim != woodDim {
		theirPart, ourPart = 16, 12
		if !other.played { // the shared game may leave round two too few picks
			lead += safeLead
		}
	}
	score := h.theirBest(r, allowed.portion(theirPart)) + lead - other.own
	enough := score - r.picks
	h.ours.reach(enough, request{grid: r.shyGrid(), picks: h.picksForPlan(r)}, allowed.portion(ourPart))
	shortest := h.ours.shorten(enough, allowed.portion(16))
	return goal{plan: shortest, gain: min(enough, shortest.gain)}
}

// theirBest is the most that the opponent's own grid can score, as far as the budget finds.
func (h *hedger) theirBest(r round, allowed *budget) int {
	r = r.turned()
	if r.over() {
		return r.score(ownGrid)
	}
	p := r.position(ownGrid)
	return r.picks + h.theirs.choose(&p.grid, r.picksLeft(), allowed).gain
}

// shyGrid is the mover's own grid, with the opponent's tiles in the second colour.
func (r round) shyGrid() grid {
	r.seat = first
	return r.position(sharedGrid).grid
}

// isPending is true while the plan needs a pick before the round's last, which is always searched.
func (g goal) isPending(r round) bool { return len(g.plan.needed()) > 0 && r.picksLeft() > 1 }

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
	return fmt.Sprintf("%d tiles on an own grid, by a plan of %d more picks", r.picks+g.plan.gain, len(g.plan.needed()))
}

// compromise returns the best pick for the own game that the shared one can afford. It tries
// the plan's picks, then those that keep the goal, then those that come near, and then takes any.
func (h *hedger) compromise(r round, g goal, allowed *budget) estimate {
	p := r.position(sharedGrid)
	best := h.searcher.choose(&p, allowed.portion(3)).estimate
	choices := [][]tile{h.keepers(r, g.gain, allowed), h.keepers(r, g.gain-safeLead, allowed)}
	if g.isPending(r) {
		choices[0] = g.plan.needed()
	}
	for _, tiles := range choices {
		if contains(tiles, best.pick) || len(tiles) == 0 {
			break
		}
		limited := p.limitedTo(tiles)
		kept := h.searcher.choose(&limited, allowed.portion(2)).estimate
		if kept.margin >= h.affordable(r, best.margin) {
			return kept
		}
	}
	return best
}

// affordable is the least margin that we take in this round of the shared game, where best is to be had.
func (h *hedger) affordable(r round, best float32) float32 {
	other := h.otherRound(r)
	switch {
	case other.played && r.picksLeft() == 1: // the game's last pick, whose result is known
		return min(best, 1-other.shared)
	case h.isHeeded(r):
		return min(best, safeLead-other.shared)
	}
	return min(best-mostSacrifice, slimLead-other.shared)
}

// keepers lists the picks, legal on both grids, after which our own grid's walk gains so much as it stands.
func (h *hedger) keepers(r round, gain int, allowed *budget) (tiles []tile) {
	alone, together := r.position(ownGrid), r.position(sharedGrid)
	w := h.searcher.walker
	_, stood := r.walk(alone.grid)
	offTheWalk := w.margin(&alone) + 1
	for _, t := range r.tilesOf(&together.grid, white) {
		score := offTheWalk
		if stood.at(t) != white {
			score = w.marginWith(alone, t)
			allowed.spend(1)
		}
		if score >= len(r.ours)+1+gain {
			tiles = append(tiles, t)
		}
	}
	return tiles
}

// settle takes note of a searched pick, and returns it as choose does.
func (h *hedger) settle(r round, e estimate, allowed *budget) (tile, string) {
	h.lead = h.otherRound(r).shared + e.margin
	if r.picksLeft() == 1 {
		own := r.with(e.pick).score(ownGrid) - h.theirBest(r, allowed)
		h.rounds[r.seat.index()] = standing{own: own, shared: e.margin, played: true, heeded: h.belief > 0}
	}
	return e.pick, e.outlook()
}

// ---- Langton's Ant: whether the opponent heeds our picks

// A belief is the logarithm of the odds that it does.
type belief float32

const (
	firstBelief = 1.5 // an opening pick for an own grid costs about a tile of a close shared game
	firmest     = 4   // either way, so that a few picks can overturn it

	// One that ignores our picks takes any of so many tiles around the centre. So does
	// one that heeds them, in this share of its picks.
	usualArea   = 150
	randomShare = 0.1
)

// after weighs the opponent's latest pick by Bayes' rule, if that came after ours. One that heeds our picks
// is taken to choose as our prior would, or as often any fork of the shared walk. No later search is changed.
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
	if forks := s.walker.trace(&p, everyFork).tiles(); contains(forks, pick) {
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

func (d *draft) step(t tile) {
	if d.grid.at(t) == white {
		d.grid.toggle(t, decidedWhite)
		d.undecided--
	}
	on := d.grid.at(t) &^ decidedWhite
	d.ant, _ = d.ant.step(on)
	d.gain += 1 - 2*on.sign()
	d.grid.toggle(t, first^decidedWhite)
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
		p.best = plan{gain: enough - 1, proof: unproven} // a bar for the drafts to pass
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

// sweep is one beam search for a better plan. It reports whether it has tried all that could be.
func (p *planner) sweep(asked request, width int, allowed *budget) (complete bool) {
	p.clear(2 * width)
	p.branch(p.newDraft(asked))
	complete = true
	for step, load := 0, 0; len(p.beam) > 0 && !allowed.out; step++ {
		most := p.ceilings.mostGain(p.steps - step)
		for i := len(p.beam) - 1; i >= 0; i-- { // backwards, as branch and drop work at the end
			d := &p.beam[i]
			t := p.tile(d.ant.row, d.ant.col)
			switch on := d.grid.at(t); {
			case d.gain+most <= p.best.gain:
				p.drop(i)
			case step == p.steps || on == wall:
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

// adopt makes a finished draft the plan. The spare picks come last, so a better plan can still use them.
func (p *planner) adopt(d *draft) {
	p.best.picks = append(append([]tile(nil), d.picked...), p.tilesOf(d.grid, white)[:d.picks]...)
	p.best.spare, p.best.gain = d.picks, d.gain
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
	grid, picked := twin.grid, append(twin.picked[:0], d.picked...)
	copy(grid[:p.blocks()], d.grid[:])
	*twin = *d
	twin.grid, twin.picked = grid, picked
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
	histories histories // by mover
	walker    *walker
	evaluator *evaluator
	proposer  *proposer
	tree      *tree
	endgame   *endgame
}

func newSearcher(h header, m model, seed int64, room memory) *searcher {
	s := &searcher{walker: newWalker(h)}
	s.evaluator = &evaluator{s.walker, m.net, &s.histories, h.yardstick(), h.centre(), make(inputList, centreTiles)}
	s.proposer = newProposer(s.walker, m.net, &s.histories)
	s.tree = &tree{s.evaluator, s.proposer, &s.histories, m.settings, rand.New(rand.NewSource(seed)), room, 0}
	s.endgame = &endgame{walker: s.walker, tree: s.tree}
	return s
}

// choose returns the best pick that the budget finds for the mover, who must have a white tile.
func (s *searcher) choose(p *position, allowed *budget) finding {
	if p.left == 1 {
		pick, margin := s.walker.lastPick(p, allowed)
		return finding{estimate: estimate{pick, float32(margin), true}}
	}
	for mover := range s.histories {
		s.histories[mover].fade(s.walker.header.blocks())
	}
	if p.left > solveFrom {
		return s.tree.search(p, math.MaxInt, allowed)
	}
	best := s.endgame.solve(p, allowed)
	return finding{best, s.tree.search(p, 0, allowed).root} // the solver's searches may have emptied the tree
}

// after searches on from a pick of p's mover, and returns it with the margin that it leads to.
func (s *searcher) after(p position, pick tile, allowed *budget) estimate {
	if p.play(pick); p.left == 0 {
		return estimate{pick, -float32(s.walker.margin(&p)), true}
	}
	reply := s.choose(&p, allowed)
	return estimate{pick, -reply.margin, reply.exact}
}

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

	// The bonus to the net's value with 8, 17, and 26 or more picks left.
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
// Each visit goes down to a position not seen before, by picks that have done
// well or that the model likes and are little tried, and evaluates it. There are
// no playouts. A position shares its node with other orders of its picks and with earlier
// turns, unless the index has lost it, as it does one in a hundred. Every value is a margin for the player to move.

const (
	jitter       = 0.1        // at most this share of a root prior comes from the seed
	maxNodes     = 350_000    // some seconds of search; 116 MB with the edges
	mostWork     = 10_000_000 // about what fills them
	maxVisits    = 1<<24 - 1  // a float32 counts no further
	edgesPerNode = 10
	firstEdges   = 10  // most nodes never try more
	moreEdges    = 4   // factor by which they grow when all are tried
	refreshFrom  = 32  // visits; then and at each doubling a node's priors take in what history has learned since
	streak       = 4   // visits in a row to a well-tried edge, which spares a look at all the others
	staticVisits = 2   // that a node's static evaluation counts for, against its replies'
	untriedLoss  = 0.3 // tiles off a node's value, for an edge that has none of its own

	timePerNode = 2 * time.Microsecond // a tree that is half full then lasts a turn on a machine four times as fast as ours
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
	room := min(nodes, maxNodes) + pollEvery
	return memory{make([]node, 0, room), make([]int32, room), make([]edge, 0, room*edgesPerNode+6*maxTiles)}
}

// newMemory has room for the searches that the flags ask for.
func (c *console) newMemory() memory {
	if c.work == 0 {
		return newMemory(int(min(c.time/timePerNode, maxNodes)))
	}
	return newMemory(c.work)
}

type tree struct {
	evaluator *evaluator
	proposer  *proposer
	histories *histories // by mover
	settings  settings
	dice      *rand.Rand

	memory
	visits int // since it was last empty
}

// search visits p at least once, and goes on until the budget is out, more than
// enough work is spent or the tree is full.
func (t *tree) search(p *position, enough int, allowed *budget) finding {
	root := t.root(p, allowed)
	for more := true; more; more = !allowed.out && t.hasRoom() && allowed.spent <= enough {
		t.visits++
		t.visit(root, p, allowed)
	}
	return finding{t.bestPick(root), root}
}

// root returns p's node, in the last turn's tree unless that is over half full.
func (t *tree) root(p *position, allowed *budget) *node {
	if 2*len(t.nodes) > cap(t.nodes) || 2*len(t.edges) > cap(t.edges) || 2*t.visits > maxVisits {
		t.clear()
	}
	root := &t.nodes[t.find(p, allowed)]
	if !root.complete {
		t.expand(root, p, maxTiles, allowed)
	}
	for i := range t.edgesOf(root) {
		t.edgesOf(root)[i].prior *= 1 - jitter*t.dice.Float32()
	}
	return root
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
	slot := &t.index[(key>>32)*uint64(len(t.index))>>32]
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
	proposed, all := t.proposer.propose(p, &n.static, most, tried[len(tried):], allowed)
next:
	for _, e := range proposed { // which lie in the room that t.edges grows into
		for i := range tried {
			if tried[i].tile == e.tile {
				tried[i].prior = e.prior
				continue next
			}
		}
		t.edges = append(t.edges, e)
	}
	n.firstEdge, n.edges, n.complete = int32(start), int16(len(t.edges)-start), all <= most
}

func (t *tree) edgesOf(n *node) []edge { return t.edges[n.firstEdge:][:n.edges] }

// visit adds at most one node below n, the node of p, and updates the values on the way back.
func (t *tree) visit(n *node, p *position, allowed *budget) {
	if visits := uint(n.visits); n.tried == n.edges && !n.complete && t.hasRoom() {
		t.expand(n, p, max(firstEdges, moreEdges*int(n.edges)), allowed)
	} else if visits >= refreshFrom && visits&(visits-1) == 0 && n.edges > 0 && t.hasRoom() {
		t.expand(n, p, int(n.edges), allowed)
	}
	if n.edges == 0 { // the value is final
		n.visits++
		allowed.spend(1)
	} else {
		t.descend(n, p, allowed)
	}
}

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
	t.backUp(n, e, &t.histories[p.left&1])
}

// backUp counts a visit to n by way of e. A node's value is the mean of its static
// evaluation and its replies' latest values, each as often as it was visited.
func (t *tree) backUp(n *node, e *edge, past *history) {
	value := -t.nodes[e.child].value
	if visits := uint(e.visits) + 1; visits&(visits-1) == 0 { // at 1, 2, 4 and so on, each with more weight
		past.note(e.tile, value-n.value, float32(bits.Len(visits)))
	}
	n.value += (value - n.value + e.visits*(value-e.value)) / (staticVisits + n.visits)
	n.visits, e.visits, e.value = n.visits+1, e.visits+1, value
	if visits := uint(n.visits); visits&(visits-1) == 0 {
		replies := n.value + (n.value-n.static.value)*staticVisits/(n.visits-1)
		past.correct(&n.static, replies, float32(bits.Len(visits)))
	}
}

// mostUrgent returns the index of the edge to take, by the PUCT rule.
// Each urgency is packed above its edge's index, as the larger of two integers takes no branch.
func (t *tree) mostUrgent(n *node) int16 {
	const lift = 2 * maxTiles // makes any urgency positive, so that its bits sort as it does
	edges, curiosity, most := t.edgesOf(n), t.settings.exploration*sqrt(n.visits), int64(0)
	if visits := int(edges[n.latest].visits); visits >= 4*streak && visits%streak != 0 {
		return n.latest
	} else if n.tried < n.edges {
		most = int64(math.Float32bits(lift+n.value-untriedLoss+curiosity*edges[n.tried].prior))<<16 | int64(n.tried)
	}
	for i := range edges[:n.tried] {
		most = max(most, int64(math.Float32bits(lift+edges[i].value+curiosity*edges[i].prior/(1+edges[i].visits)))<<16|int64(i))
	}
	return int16(most)
}

// bestPick has the highest lower confidence bound, as few visits count against a value. It is noTile if n has tried none.
func (t *tree) bestPick(n *node) (best estimate) {
	most := float32(-math.MaxFloat32)
	for _, e := range t.edgesOf(n)[:n.tried] {
		margin := -t.nodes[e.child].value
		if bound := margin - t.settings.caution/sqrt(t.nodes[e.child].visits); bound > most {
			best, most = estimate{pick: e.tile, margin: margin}, bound
		}
	}
	return best
}

// ---- A shared grid: the endgame solver
//
// The net misjudges the last picks by a tile or more, so those are played out. The solver asks only
// whether the mover can reach a target margin. Up to the last three picks it tries the few that the tree
// likes best, its width, which doubles with each pass. The last pass tries every white tile, and is exact.

const (
	solveFrom              = 7      // picks left; a turn then gets through a width of 8 or so, and from 5 through all that are proposed
	firstWidth, exactWidth = 4, 512 // the last pass's stands for any
	orderShare             = 20     // guessWork over this is spent on the order of a position's picks
	solveBatch             = 12     // last picks scored before looking whether one is enough
	comeback               = 6      // tiles; a fork's walk seldom adds more to the lead than this and a quarter of its steps
)

// guessWork is what the tree spends on a first guess, by picks left. A narrow pass cannot make up for a poor one.
var guessWork = [solveFrom + 1]int{2: 500, 2_000, 5_000, 20_000, 60_000, 200_000}

type endgame struct {
	walker  *walker
	tree    *tree
	allowed *budget
	width   int
	known   [1 << 13]uint64 // hashes of refuted picks that leave three, which no width changes
	forks   []fork

	// By picks left.
	killers [solveFrom + 1]tile             // the pick that last kept a target
	keeping [solveFrom + 1][maxTiles]uint16 // how often each has
	lists   [solveFrom + 1][maxTiles]int
}

// solve begins from the tree's choice, which stands until another pick reaches more.
func (e *endgame) solve(p *position, allowed *budget) estimate {
	best := e.tree.search(p, allowed.spent+guessWork[p.left], allowed).estimate
	*e = endgame{walker: e.walker, tree: e.tree, allowed: allowed, forks: e.forks}
	margin, step := int(best.margin)&^1|e.walker.header.steps&1, 2 // odd if the steps are, unless a wall ends the walk
	for e.width = firstWidth; !best.exact && !allowed.out; e.width *= 2 {
		if e.width == exactWidth {
			step = 1
		}
		for ; !e.keeps(p, best.pick, margin) && !allowed.out; margin -= step {
			best.margin = float32(margin - step)
		}
		for ; e.reaches(p, margin+step); margin += step {
			best.pick, best.margin = e.killers[p.left], float32(margin+step)
		}
		if !allowed.out {
			best.margin, best.exact = float32(margin), e.width == exactWidth
		}
	}
	return best
}

// keeps is true if the mover has the target after this pick. It is false once the budget is out.
func (e *endgame) keeps(p *position, pick tile, target int) bool {
	if e.allowed.out || !p.allows(pick) {
		return false
	}
	p.play(pick)
	key := p.hash + uint64(target)
	known := &e.known[key>>32%uint64(len(e.known))]
	refuted := *known == key && e.width < exactWidth || e.reaches(p, 1-target) || e.allowed.out
	if p.undo(pick); refuted && p.left == 4 {
		*known = key
	} else if !refuted {
		e.killers[p.left] = pick
		e.keeping[p.left][pick]++
	}
	return !refuted
}

// reaches is true if some pick keeps the target.
func (e *endgame) reaches(p *position, target int) bool {
	killer, route := e.killers[p.left], &e.walker.route
	if p.left == 1 {
		return len(e.threats(p, 0, solveBatch, target)) > 0 || len(e.threats(p, solveBatch, everyFork, target)) > 0 ||
			1-route.margin >= target && e.walker.quietTile(p, route) != noTile
	} else if e.keeps(p, killer, target) {
		return true
	}
	for _, key := range e.picksToTry(p, target) {
		if t := tile(key) % maxTiles; t != killer && e.keeps(p, t, target) {
			return true
		}
	}
	return false
}

// threats returns the forks between two places that reach the second player's target. The next walk overwrites them.
func (e *endgame) threats(p *position, from, to, target int) (found []fork) {
	route, n := e.walker.trace(p, to), 0
	for _, f := range route.forks[min(from, len(route.forks)):] {
		if r := route.hops[f.hop()].runner; comeback+r.stepsLeft()/4-r.gain()-p.margin >= target || e.width == exactWidth {
			route.forks[n], n = f, n+1
		}
	}
	route.forks, found = route.forks[:n], route.forks[:0]
	for _, f := range e.walker.scoreForks(p, route, e.allowed).forks {
		if f.score() >= target {
			found = append(found, f)
		}
	}
	return found
}

// picksToTry lists one or more, by votes and then by how often each has kept a target. A key ends with its tile's bits.
func (e *endgame) picksToTry(p *position, target int) []int {
	var votes [maxTiles]int32
	needed, most, keys := 1, maxTiles, e.lists[p.left][:0]
	switch p.left {
	case 2:
		needed = e.spoilers(*p, 2-target, &votes)
	case 3:
		needed = e.partners(*p, target, &votes)
	default:
		edges := e.tree.edgesOf(e.tree.search(p, e.allowed.spent+guessWork[p.left]/orderShare, e.allowed).root)
		for i, edge := range edges {
			votes[edge.tile], most = int32(edge.visits)<<8+int32(len(edges)-i), e.width
		}
	}
	if needed = max(1, needed); e.width == exactWidth && (p.left > 2 || len(e.forks) == 0) {
		needed, most = 0, maxTiles
	}
	for t, n := range votes[:4*e.walker.header.blocks()] {
		if (int(n) >= needed || len(keys) == 0) && p.allows(tile(t)) {
			keys = append(keys, t-(int(n)<<16+int(e.keeping[p.left][t]))*maxTiles)
		}
	}
	sort.Ints(keys)
	return keys[:min(len(keys), most)]
}

// spoilers gives a tile a vote for each threat's walk that it lies on. Only a pick on all of them can help.
func (e *endgame) spoilers(p position, target int, votes *[maxTiles]int32) (needed int) {
	e.forks = append(e.forks[:0], e.threats(&p, 0, everyFork, target)...)
	needed = min(len(e.forks), len(threats{}))
	for _, threat := range e.forks[:needed] {
		p.grid.toggle(threat.tile(), second)
		for _, f := range append(e.walker.trace(&p, everyFork).forks, threat) {
			votes[f.tile()]++
		}
		p.grid.toggle(threat.tile(), second)
	}
	e.allowed.spend(3 * needed)
	return needed
}

// partners gives a tile a vote for each threat that picking it would make; a lone threat is all but always spoilt.
// Either tile of a pair makes a threat of the other, so each pair is walked once, from the tile that is met first.
func (e *endgame) partners(p position, target int, votes *[maxTiles]int32) (needed int) {
	e.forks = append(e.forks[:0], e.walker.trace(&p, lateForks).forks...)
	for place := 0; place < len(e.forks) && !e.allowed.out; place++ {
		t := e.forks[place].tile()
		p.grid.toggle(t, second)
		for _, partner := range e.threats(&p, place, everyFork, target) {
			votes[t]++
			votes[partner.tile()]++
		}
		p.grid.toggle(t, second)
	}
	return 2 - len(e.threats(&p, 0, everyFork, target))
}

// ---- A shared grid: the history of picks
//
// Picks commute and stay all round, so a tile that did well in one branch of the
// tree is worth trying in the others. This is the history heuristic: the tree writes it, and the
// proposer reads it. Threats recur from branch to branch too, and the net misjudges each in the
// same way wherever it stands. So the tree learns a correction by threat, which the evaluator adds.

const (
	mostNoted    = 3   // tiles; a larger gain or loss is luck that will not repeat
	historyDoubt = 5   // notes of no gain that each tile starts with
	historyKept  = 0.1 // share that lasts from one search to the next

	correctionRate  = 0.005
	correctionTrust = 0.6 // share that is applied; corrections learn from corrected values, and at 1 feed on themselves
	threatKeyBits   = 14
)

// A tally is a weighted sum of notes.
type tally struct{ sum, weight float32 }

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
	h.all = tally{h.all.sum + gain, h.all.weight + 1}
	h.byTile[t] = tally{h.byTile[t].sum + weight*(gain-h.all.sum/h.all.weight), h.byTile[t].weight + weight}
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
	step := correctionRate * weight * (max(-mostNoted, min(replies-static.plain, mostNoted)) - h.correction(static))
	for _, key := range &static.keys {
		h.byThreat[key] += step
	}
}

// fade makes the notes on the tiles of so many blocks count for less, and forgets the threats.
func (h *history) fade(blocks int) {
	h.all, h.byThreat = tally{h.all.sum * historyKept, h.all.weight * historyKept}, [len(h.byThreat)]float32{}
	for t, was := range h.byTile[:4*blocks] {
		h.byTile[t] = tally{was.sum * historyKept, was.weight * historyKept}
	}
}

// ---- A shared grid: the prior
//
// The picks worth trying are the forks, the spoilers and rerolls on the walks of an
// evaluation's threats, the tiles around the latest pick, and one tile out of the way.
// A pick's logit, the logarithm of its odds of being best, is a weighted sum: of its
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
	threatClue = centreClue + 1 + centreTiles // by class, if it is a threat

	// Of a white tile on a threat's walk.
	meetsClue = threatClue + groups*strengths      // by the threat's class, and the part
	gapClue   = meetsClue + groups*strengths*parts // by which threat it is, and its gap
	aheadClue = gapClue + len(threats{})*gaps      // by its group, and the lead as the ant enters the block
	clueCount = aheadClue + groups*leads
)

// clueLevels has the level of each kind's weight, at one stage.
type clueLevels [clueCount]int16

func strength(score int) int {
	const byScore = "0000000011111222333445566677" // from -20 up
	return int(byScore[clamp(0, score+20, len(byScore)-1)] - '0')
}

// partsPerStep is in units of 2^-16, so that a walk's part takes no division.
func (h header) partsPerStep() int { return parts << 16 / (h.steps + 1) }

// class is a threat's group and strength in one number.
func (t threat) class() int {
	return [latenesses]int{0, 0, 0, 1, 2, 2}[t.lateness()]*strengths + strength(t.score())
}

// levels has 16 bits for each corner of a block: 2^15, plus twice the sum of its clues' levels, plus 1 if it has a clue.
type levels uint64

const eachCorner levels = 0x0001_0001_0001_0001

// add gives a clue to the corners that have a 1 in to.
func (l *levels) add(level int16, to levels) { *l = (*l + 2*levels(level)*to) | to }

type proposer struct {
	walker    *walker
	net       *net
	histories *histories      // by mover
	centre    [maxTiles]uint8 // a tile's index in the centre, plus 1
	ones      [1 << 8]levels  // by set of corners: 1 for each

	levels [maxBlocks]levels
	whites [maxBlocks]corners
	walks  [len(threats{})]threatWalk
	keys   [maxTiles]uint32 // a pick's odds as a float, with its tile for the last bits
}

func newProposer(w *walker, n *net, histories *histories) *proposer {
	pr := &proposer{walker: w, net: n, histories: histories}
	for i, t := range w.header.centre() {
		pr.centre[t] = uint8(i + 1)
	}
	for i := range pr.ones {
		pr.ones[i] = levels(i) * (1 | 1<<14 | 1<<28 | 1<<42) & eachCorner
	}
	return pr
}

// propose appends to edges the likeliest picks of p, in order and no more than
// most, and returns how many there are in all. The priors of all sum to 1.
func (pr *proposer) propose(p *position, static *evaluation, most int, edges []edge, allowed *budget) (_ []edge, all int) {
	for at := range pr.levels[:pr.walker.header.blocks()] {
		pr.levels[at] = eachCorner << 15
	}
	weights := &pr.net.prior[p.stage()]
	pr.weighNeighbours(p, static.last, weights)
	pr.weighForks(p, &static.scores, weights)
	pr.weighThreats(p, &static.threats, weights)
	if p.isLimited() {
		pr.keepTo(p.limit)
	}
	allowed.spend(1 + len(static.threats))

	keys, total := pr.odds(p.stage())
	all = len(keys)
	most = min(most, len(keys))
	keys = contenders(keys, most)
	for i, key := range keys { // an insertion sort that forgets all but the first few
		j := min(i, most)
		for ; j > 0 && keys[j-1] < key; j-- {
			keys[j] = keys[j-1]
		}
		keys[j] = key
	}
	for _, key := range keys[:most] {
		edges = append(edges, edge{prior: math.Float32frombits(key) / total, tile: tile(key % maxTiles)})
	}
	return edges, all
}

// contenders drops most of the keys that cannot be among the largest few, and takes no branch to do so.
// It deals the keys into so many groups: each group's largest is at least the least of those.
func contenders(keys []uint32, most int) []uint32 {
	bar := int64(math.MaxUint32)
	for group := 0; group < most; group++ {
		top := int64(0)
		for i := group; i < len(keys); i += most {
			top = max(top, int64(keys[i]))
		}
		bar = min(bar, top)
	}
	n := 0
	for _, key := range keys {
		keys[n] = key
		n += int(uint64(bar-1-int64(key)) >> 63)
	}
	return keys[:n]
}

func (pr *proposer) add(level int16, t tile) { pr.levels[t.block()].add(level, 1<<(t%4*16)) }

// keepTo takes away the clues of the tiles that a limit rules out. It leaves one pick at least.
func (pr *proposer) keepTo(l *limit) {
	for t, allowed := range l.has[:4*pr.walker.header.blocks()] {
		if !allowed {
			pr.levels[t/4] &^= 1 << (t % 4 * 16)
		}
	}
	pr.add(0, l.tiles[0])
}

// weighNeighbours adds the clues of the white tiles around the latest pick.
func (pr *proposer) weighNeighbours(p *position, last tile, weights *clueLevels) {
	h := pr.walker.header
	row, col := h.rowCol(last)
	for r := max(0, row-nearby); r <= min(row+nearby, h.dim-1) && last != noTile; r++ {
		for c := max(0, col-nearby); c <= min(col+nearby, h.dim-1); c++ {
			if t := h.tile(r, c); p.grid.at(t) == white {
				pr.add(weights[nearClue+(r-row)*(r-row)+(c-col)*(c-col)], t)
			}
		}
	}
}

// weighForks adds the clues of p's own walk.
func (pr *proposer) weighForks(p *position, scores *[closeForks]int8, weights *clueLevels) {
	route, perStep := pr.walker.trace(p, everyFork), pr.walker.header.partsPerStep()
	firstLead := 0
	for i, f := range route.forks {
		level := weights[placeClue+min(i, min(9+i/4, places-1))] + weights[partClue+route.hops[f.hop()].runner.stepsLeft()*perStep>>16]
		if group := i / (closeForks / groups); group < groups {
			_, lead, c := pr.walker.arrival(route, f)
			if i == 0 {
				firstLead = lead
			}
			level += weights[leadClue+group*leads+clamp(0, (lead-firstLead)>>min(group, 1)+leads/2, leads-1)] + weights[colourClue+group*2+int(c-first)]
			level += weights[scoreClue+group*strengths+strength(int(scores[i]))] + weights[centreClue+int(pr.centre[f.tile()])]
		}
		pr.add(level, f.tile())
	}
	if quiet := pr.walker.quietTile(p, route); quiet != noTile {
		pr.add(weights[quietClue], quiet)
	}
}

// A threatWalk is one under way.
type threatWalk struct {
	runner  runner
	byPart  [8]int16
	byLead  [leads]int16
	painted grid
	unmet   [maxBlocks]corners
}

// weighThreats adds the clues of the threats and of their walks.
func (pr *proposer) weighThreats(p *position, top *threats, weights *clueLevels) {
	size, best := pr.walker.header.blocks(), top[firstThreats]
	for _, t := range top[:firstThreats] {
		best = max(best, t)
	}
	for at, b := range p.grid[:size] {
		pr.whites[at] = b.whiteCorners()
	}
	for i, t := range top {
		walk := &pr.walks[i]
		if t.tile() == noTile {
			walk.runner = -1
			continue
		}
		gap := weights[gapClue+i*gaps+min((best.score()-t.score()+1)/2, gaps-1)]
		for part, level := range weights[meetsClue+t.class()*parts:][:parts] {
			walk.byPart[part] = level + gap
		}
		walk.byLead = *(*[leads]int16)(weights[aheadClue+t.class()/strengths*leads:])
		pr.add(weights[threatClue+t.class()], t.tile())
		copy(walk.painted[:size], p.grid[:])
		walk.painted.toggle(t.tile(), second)
		copy(walk.unmet[:size], pr.whites[:])
		walk.unmet[t.tile().block()] ^= corners(t.tile().paint(first))
		walk.runner = pr.walker.header.newRunner()
	}
	pr.weighWalks()
}

// weighWalks takes turns among the walks, a block at a time, since each alone would wait on its own loads.
func (pr *proposer) weighWalks() {
	w, perStep := pr.walker, pr.walker.header.partsPerStep()
	for ended := runner(0); ended >= 0; {
		ended = -1
		for i := range pr.walks {
			walk := &pr.walks[i]
			r := walk.runner
			if r < 0 {
				continue
			}
			ended = 0
			at := r.block() % maxBlocks
			crossing := r.crossing(walk.painted[at])
			walk.runner = r + w.advance[crossing]
			walk.painted[at] = w.leaves[crossing]
			fresh := w.meets[crossing] & walk.unmet[at]
			walk.unmet[at] ^= fresh
			pr.levels[at].add(walk.byPart[r.stepsLeft()*perStep>>16&7]+walk.byLead[clamp(0, 4-r.gain()>>2, leads-1)], pr.ones[fresh])
		}
	}
}

// odds returns a key for each tile with a clue. It lists them first, each below its level, which spares the sum a branch.
func (pr *proposer) odds(s stage) (_ []uint32, total float32) {
	weights, past, n := &pr.net.prior[s], &pr.histories[s&1], uint(0)
	ofHistory := amountScale * float32(weights[historyClue])
	for at, l := range pr.levels[:pr.walker.header.blocks()] {
		for t := uint32(4 * at); l&eachCorner != 0; t, l = t+1, l>>16 {
			pr.keys[n%maxTiles], n = uint32(l)<<16|t, n+uint(l&1)
		}
	}
	for i, key := range pr.keys[:n] {
		t := tile(key) % maxTiles
		level := int(key>>17) - 1<<14 + int(weights[tileClue+int(pr.centre[t])])
		logit := (float32(level) + ofHistory*past.gain(t)) * (clueScale / float32(weightUnit))
		pr.keys[i] = math.Float32bits(exp(logit))&^(maxTiles-1) | uint32(t)
		total += math.Float32frombits(pr.keys[i])
	}
	return pr.keys[:n], total
}

// exp is within 7% of e^x for x from -50 to 50, and flat beyond: it writes x / ln 2 into a float's exponent.
func exp(x float32) float32 {
	return math.Float32frombits(uint32(127<<23 + max(-72<<23, min(int64(x*(1<<23/math.Ln2)), 72<<23))))
}

// clamp is not generic, as Go 1.18 would then not inline it.
func clamp(low, x, high int) int { return max(low, min(x, high)) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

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

	centreTiles = 97 // those within the square root of 29 from the ant's start

	usualSteps = 400 // on a longer walk, tiles and steps are scaled down
	hopeless   = -30 // a score against par below which all are alike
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

func newThreat(score, before int, t tile) threat {
	return threat(score<<20 | (255-min(before, 255))<<12 | int(t))
}

func (t threat) score() int { return int(t >> 20) }
func (t threat) tile() tile { return tile(t) % maxTiles }

// lateness is 0, 1, 2, 3, 4 or 5 if at least 0, 1, 2, 4, 8 or 16 forks come before t.
func (t threat) lateness() int { return min(bits.Len8(^uint8(t>>12)), latenesses-1) }

// ranked is the best threats so far, from the best down.
type ranked [topThreats]threat

func (r *ranked) add(t threat) {
	for i, other := range r {
		r[i], t = max(t, other), min(t, other)
	}
}

// An evaluation is what a position seems to be worth without a search.
type evaluation struct {
	value, plain float32                // the margin to expect, with history's correction and without
	keys         [len(threats{})]uint16 // by threat: a hash of it

	// For the prior. Scores are against the plain value.
	threats threats
	scores  [closeForks]int8 // of the first forks
	last    tile
}

// threats are those whose walks are worth picking on. Where forks are too few, the tile is noTile.
type threats [firstThreats + laterThreats]threat

// features are what the evaluator has seen of a position. The threats' scores are against par.
type features struct {
	inputs  []input
	forks   []fork
	threats threats
	top     float32 // the mean of the best threats, less usualTop
}

// A bonus is added to the net's value. The net learns what a position comes to
// in quick games, and a long search makes something else of it.
type bonus struct {
	tempo   float32 // tiles for being the one to pick
	net     float32 // for each tile of the net's own value, over the usual
	threats float32 // for each tile of the top threats' mean score, over the usual
}

// bonusAt rises from nothing at two picks left, and runs straight from each of the three bonuses to the next.
func (s settings) bonusAt(left int) bonus {
	switch {
	case left < 8:
		return bonus{}.towards(s.lateBonus, float32(max(0, left-2))/6)
	case left < 17:
		return s.lateBonus.towards(s.middleBonus, float32(left-8)/9)
	}
	return s.middleBonus.towards(s.openingBonus, float32(left-17)/9)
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
	steps = min(steps, usualSteps)
	scale := sqrt(longer * sqrt(longer)) // paint grows more slowly than steps
	return yardstick{steps, scale, int(256 / scale), steps / 7}
}

func (y *yardstick) scaled(amount int) int {
	return clamp(leastScaled, amount*y.shrink>>8, mostScaled)
}

// centre lists its tiles, with noTile for those off the grid.
func (h header) centre() (tiles [centreTiles]tile) {
	for i, n := 0, 0; n < centreTiles; i++ {
		if down, right := i/11-5, i%11-5; down*down+right*right <= 29 {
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
	histories *histories // by mover
	yardstick yardstick
	centre    [centreTiles]tile
	inputs    inputList
}

// evaluate gives p a value for the mover. With one pick left that is exact, and there are no threats.
func (e *evaluator) evaluate(p *position, allowed *budget) evaluation {
	if p.left == 1 {
		_, margin := e.walker.lastPick(p, allowed)
		return evaluation{value: float32(margin)}
	}
	x := e.features(p, allowed)
	overPar := e.net.predict(x.inputs, p.stage())
	b := &e.net.bonuses[min(p.left, openingLeft)]
	overPar += b.net*(overPar-usualOverPar) + b.threats*x.top - b.tempo*float32(p.mover().sign())
	y, static := &e.yardstick, evaluation{last: p.last}
	for i, t := range x.threats {
		static.threats[i], static.keys[i] = t-threat(overPar)<<20, uint16(uint32(t)*0x9e3779b1>>(32-threatKeyBits))
	}
	for i, f := range x.forks[:min(closeForks, len(x.forks))] {
		static.scores[i] = int8(y.scaled(f.score()) - y.par - int(overPar))
	}
	static.plain = -float32(p.mover().sign()) * (overPar + float32(y.par)) * y.scale
	static.value = e.walker.header.possible(p, static.plain+correctionTrust*e.histories[p.left&1].correction(&static))
	return static
}

// possible returns the nearest to a margin that p can end
// with: a step changes it by one tile, and there are only so many.
func (h header) possible(p *position, margin float32) float32 {
	picked, tiles := (p.margin-p.left&1)*p.mover().sign(), h.dim*h.dim
	return max(float32(max(picked-h.steps, -tiles)), min(margin, float32(min(picked+h.steps, tiles))))
}

// scoredForks grows as the round ends, since a late fork then has a chance to last.
func scoredForks(left int) int {
	if left <= 3 {
		return everyFork
	} else if left <= 10 {
		return lateForks
	}
	return earlyForks
}

type inputList []input

func (l *inputList) add(index, amount int) { *l = append(*l, input{uint16(index), int16(amount)}) }

// features looks at p. The next walk overwrites the forks, and the next call the inputs.
func (e *evaluator) features(p *position, allowed *budget) (x features) {
	route := e.walker.scoreForks(p, e.walker.trace(p, scoredForks(p.left)), allowed)
	e.seePicks(p)
	e.seeForks(route)
	e.seeThreats(route, &x)
	x.inputs, x.forks = e.inputs, route.forks
	return x
}

// seePicks begins the inputs with those that need no walk.
func (e *evaluator) seePicks(p *position) {
	in, y, picks, n := &e.inputs, &e.yardstick, e.inputs[:centreTiles], 0
	for i, t := range &e.centre {
		c := p.grid.at(t)
		picks[n] = input{uint16(centreInput + 2*i + int(c/second)), inputUnit}
		n += int(c^c>>1) & 1 // keep it if it is a pick
	}
	*in = picks[:n]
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
		score, at := y.scaled(f.score())-y.par, forkInput+i*forkInputs
		peak, runnerUp = max(peak, score), max(runnerUp, min(peak, score))
		steps, lead = min(y.scaled(steps)-stepsPerFork*i, mostSteps), y.scaled(lead)
		in.add(at+scoreInput, (score+y.par)/2)
		in.add(at+peakInput, peak)
		in.add(at+runnerUpInput, runnerUp-usualRunnerUp)
		in.add(at+leadInput, 2*lead)
		in.add(at+stepInput, steps/2)
		in.add(at+colourInput, -inputUnit/2*c.sign())
	}
}

// seeThreats ranks the scored forks, and adds the inputs of the best.
func (e *evaluator) seeThreats(route *route, x *features) {
	in, y, forks := &e.inputs, &e.yardstick, route.forks
	quiet := newThreat(hopeless, 255, noTile) // a pick off the walk, whose score is known if the walk has ended
	if len(forks) < earlyForks {
		quiet = newThreat(y.scaled(1-route.margin)-y.par, 255, noTile)
	}
	top := ranked{quiet, quiet, quiet, quiet, quiet, quiet}
	for i, f := range forks {
		if t := newThreat(y.scaled(f.score())-y.par, i, f.tile()); i < firstThreats {
			x.threats[i] = t
		} else {
			top.add(t)
		}
	}
	copy(x.threats[firstThreats:], top[:])
	for _, t := range x.threats[:min(firstThreats, len(forks))] {
		top.add(t)
	}
	for rank, t := range top {
		x.top += float32(max(t.score(), hopeless) - usualTop)
		in.add(threatInput+rank, 2*max(t.score(), hopeless))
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

	openingLeft = 26 // picks left from which on all positions have one stage and one bonus

	hiddenUnits = 48 // more are slower, and predict no better from the games that training has time for
	unitBits    = 21 // of a hidden unit's sum

	inputUnit   = 16  // the amount of an input that counts as 1
	weightUnit  = 128 // the level of a weight that does
	outputScale = 4   // tiles for an output of 1; this and the next keep the weights within their range
	clueScale   = 2
	amountScale = 2 // of a clue that weighs an amount, on top of that
)

// The build fails unless the hidden units fill whole parts of 24.
const _ = uint(-(hiddenUnits % 24))

type weights [weightCount]weight

// A weight is one of 91 levels, which lie closest near 0. As text it is one of
// the characters from # to ~, less the backquote.
type weight int8

const maxWeight weight = 45

func (w weight) level() int     { return int(w) + int(w)*max(int(w), -int(w))/10 }
func (w weight) value() float32 { return float32(w.level()) / weightUnit }

// decodeWeights ignores white space, which an editor may add to a pasted file.
func decodeWeights(text string) *weights {
	var all weights
	for i, c := range strings.Join(strings.Fields(text), "") {
		all[i] = weight(c-c/'a'-'#') - maxWeight // one less after the backquote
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
	hidden  [hiddenUnits / 24][inputCount][8]int64 // eight words at a time fit in registers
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
		n.hidden[unit/24][input][unit/3%8] += int64(level) << (unit % 3 * unitBits)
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

func round32(x float32) float32 { return float32(math.Round(float64(x))) }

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
func (n *net) predict(inputs []input, s stage) (sum float32) {
	const ones, half = 1 | 1<<unitBits | 1<<(2*unitBits), 1 << (unitBits - 1)
	const zeros = half * ones // half its range in each unit, so that none borrows in the end
	for part := range n.hidden {
		rows := &n.hidden[part]
		var a, b, c, d, e, f, g, h int64 = zeros, zeros, zeros, zeros, zeros, zeros, zeros, zeros
		for _, in := range inputs {
			row, x := &rows[in.index], int64(in.amount)
			a, b, c, d = a+row[0]*x, b+row[1]*x, c+row[2]*x, d+row[3]*x
			e, f, g, h = e+row[4]*x, f+row[5]*x, g+row[6]*x, h+row[7]*x
		}
		for i, word := range [...]int64{a, b, c, d, e, f, g, h} {
			above, out := word>>(unitBits-1)&ones, (*[3]float32)(n.output[s][24*part+3*i:])
			word &= above * (half - 1) // what each unit has above half
			sum += float32(word&(half-1))*out[0] + float32(word>>unitBits&(half-1))*out[1] + float32(word>>(2*unitBits))*out[2]
		}
	}
	return sum/(weightUnit*inputUnit) + n.output[s][hiddenUnits]
}

// A stage is twice the phase of the round, plus 1 if the second player is to move.
// Phase 0 is the last three picks, and phase 5 the opening.
type stage int

const stages = 12

func (p *position) stage() stage {
	const phases = "000011222233333344444444445" // by picks left
	return stage(2*int(phases[min(p.left, len(phases)-1)]-'0') + p.left&1)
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
	lanes           = 60 // walks in a batch
	abreast         = 6  // walks in race's loop, which names each; more no longer fit in registers
)

// The build fails unless a grid fits its blocks, the lanes' grids a runner's index, and a step into a wall its steps.
const _, _, _ = uint(maxBlocks - (maxDim/2+1)*(maxDim/2+2)), uint16(abreast + lanes*maxBlocks), int16(maxSteps + 1)

func pose(a ant) runner {
	return runner(int(a.colour-first)<<4|a.heading<<2|a.row&1<<1|a.col&1) << poseShift
}

func (r runner) block() uint32           { return uint32(r) >> 16 }
func (r runner) gain() int               { return int(uint16(r>>32)) - 1<<15 }
func (r runner) stepsLeft() int          { return int(r >> 48) }
func (r runner) crossing(b block) uint32 { return uint32(r)&poseMask | uint32(b) }

// corners is a set of a block's tiles: the low bit of each one's two.
type corners uint8

const allCorners corners = 0b01010101

func (b block) whiteCorners() corners { return allCorners &^ corners(b|b>>1) }

// A hop is one crossing of a block.
type hop struct {
	runner        runner // as it enters
	finds, leaves block
}

// A fork is listed if the walk meets it, or would in the block where it ends. Only scoreForks sets its score.
//
//	63  48 31              16 13             12 11  0
//	score | index of its hop | steps into that | tile
type fork int64

func (f fork) tile() tile { return tile(f) % maxTiles }
func (f fork) steps() int { return int(f >> 12 & 3) }
func (f fork) hop() int   { return int(uint16(f >> 16)) }
func (f fork) score() int { return int(f >> 48) }

// A route is the walk of a position, as far as it was traced. A walker has one, which its next walk overwrites.
type route struct {
	hops   []hop
	forks  []fork // in the order met
	margin int    // the first player's, if the walk was traced to its end
	met    grid   // the position's, where a fork is no longer white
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
	// By crossing.
	advance [crossings]runner // to add to the runner
	leaves  [crossings]block
	meets   [crossings]corners                   // that the ant stands on; the bit above each is set if it comes in the second colour
	gains   [crossings][longestCrossing + 1]int8 // by steps taken

	// By pose and set of corners: those in the order met. An ant that stays in a block goes round it, one way or the other.
	circuits [poseMask>>poseShift + 1][allCorners + 1][4]fork

	painted  grid           // a walk's own copy of the grid
	grids    [1 << 16]block // abreast walls for idle runners to stand in, then a grid for each lane
	queue    [1 << 8]runner // the lanes' runners, then idle ones
	finished [1 << 8]runner // by lane
	started  uint8          // runners taken from the queue

	header header
	route  route
}

func newWalker(h header) *walker {
	w := &walker{header: h, route: route{hops: make([]hop, maxSteps+1), forks: make([]fork, maxTiles)}}
	for i := range w.advance {
		w.tabulate(i)
	}
	for pose := range w.circuits {
		for set := range w.circuits[pose][:allCorners] {
			n := 0
			for _, f := range w.circuits[pose][allCorners] {
				w.circuits[pose][set][n], n = f, n+set>>(2*f.tile())&1 // keep it if it is in the set
			}
		}
	}
	// No ant enters a top corner heading up, so that pose can be idle in a wall for ever.
	w.advance[wallBlock] = 0
	for i := 0; i < abreast; i++ {
		w.grids[i] = wallBlock
	}
	return w
}

func (h header) newRunner() runner {
	a := h.newAnt()
	return pose(a) + runner(h.tile(a.row, a.col).block())*blockUnit + 1<<15*gainUnit + runner(h.steps)*stepUnit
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
		if steps < 4 {
			w.meets[crossing] |= corners(corner.paint(first | a.colour&second))
			w.circuits[entry][allCorners][steps] = fork(steps)<<12 | fork(corner)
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
	w.leaves[crossing] = b
	w.advance[crossing] = pose(a) - runner(crossing&poseMask) +
		runner(a.row>>1*w.header.stride()+a.col>>1)*blockUnit + runner(gain)*gainUnit - runner(steps)*stepUnit
}

// finalGain is that of a runner whose walk ends within block b.
func (w *walker) finalGain(r runner, b block) int {
	return r.gain() + int(w.gains[r.crossing(b)][min(r.stepsLeft(), longestCrossing)&longestCrossing])
}

// everyFork is more forks than any walk has: ask for so many to walk to the end.
const everyFork = maxTiles

// trace returns the route of p as it stands, and stops once it has met enough forks. The loop has no
// branch to mispredict: it writes down four forks for every hop, and keeps those that there are.
func (w *walker) trace(p *position, enough int) *route {
	route, size, hops, forks := &w.route, w.header.blocks(), w.route.hops[:maxSteps+1], w.route.forks[:maxTiles]
	copy(w.painted[:size], p.grid[:])
	copy(route.met[:size], p.grid[:])
	for r, i, n := w.header.newRunner(), 0, 0; ; i++ {
		at := r.block() % maxBlocks
		finds := w.painted[at]
		crossing := r.crossing(finds)
		next, fresh := r+w.advance[crossing], w.meets[crossing]&route.met[at].whiteCorners()
		w.painted[at], route.met[at], hops[i] = w.leaves[crossing], route.met[at]|block(fresh), hop{r, finds, w.leaves[crossing]}
		base, met := fork(i)<<16|fork(4*at), &w.circuits[crossing>>poseShift][fresh&allCorners]
		*(*[4]fork)(forks[n:]) = [4]fork{base + met[0], base + met[1], base + met[2], base + met[3]}
		if n += bits.OnesCount8(uint8(fresh)); next < 0 || n >= enough {
			route.hops, route.forks, route.margin = hops[:i+1], forks[:min(n, enough)], p.margin+w.finalGain(r, finds)
			return route
		}
		r = next
	}
}

// margin is the first player's if the ant walks now.
func (w *walker) margin(p *position) int { return w.trace(p, everyFork).margin }

func (w *walker) marginWith(p position, pick tile) int {
	p.play(pick)
	return w.margin(&p)
}

// arrival tells of the ant on a fork: the steps that it has taken, the lead, and its colour.
func (w *walker) arrival(route *route, f fork) (steps, lead int, c colour) {
	h := &route.hops[f.hop()]
	crossing := h.runner.crossing(h.finds)
	steps = w.header.steps - h.runner.stepsLeft() + f.steps()
	lead = -h.runner.gain() - int(w.gains[crossing][f.steps()])
	return steps, lead, first + colour(w.meets[crossing]>>(f.tile()%4*2+1)&1)
}

// scoreForks gives each fork of p's route the margin that the second player would have
// by picking it last. Each walk is one unit of work.
func (w *walker) scoreForks(p *position, route *route, allowed *budget) *route {
	size, done := w.header.blocks(), 0
	copy(w.painted[:size], p.grid[:])
	for forks := route.forks; len(forks) > 0; {
		batch := forks[:min(len(forks), lanes)]
		forks = forks[len(batch):]
		for lane, f := range batch {
			for ; done < f.hop(); done++ {
				h := &route.hops[done]
				w.painted[h.runner.block()%maxBlocks] = h.leaves
			}
			h, offset := &route.hops[f.hop()], abreast+lane*size
			copy(w.grids[offset:], w.painted[:size])
			w.grids[offset+f.tile().block()] = h.finds | f.tile().paint(second)
			w.queue[lane] = h.runner + runner(offset)*blockUnit + runner(lane)
		}
		w.race(len(batch))
		for lane, r := range w.finished[:len(batch)] {
			batch[lane] |= fork(1-p.margin-w.finalGain(r, w.grids[r.block()])) << 48
		}
	}
	allowed.spend(1 + len(route.forks))
	return route
}

// quietTile returns a pick that p allows and its whole route does not meet, as far up as can be, or noTile.
func (w *walker) quietTile(p *position, route *route) tile {
	for t, end := w.header.tile(0, 0), tile(4*w.header.blocks()); t < end; t++ {
		if route.met.at(t) == white && p.allows(t) {
			return t
		}
	}
	return noTile
}

// lastPick returns the best that p allows the second player, and the margin that it
// ends the round with. With no white tile left, it is noTile.
func (w *walker) lastPick(p *position, allowed *budget) (pick tile, best int) {
	route := w.scoreForks(p, w.trace(p, everyFork), allowed)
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

// race runs the first n of the queue up to the blocks where their walks end.
func (w *walker) race(n int) {
	for i := 0; i < abreast; i++ {
		w.queue[n+i] = runner(i) * blockUnit
	}
	a, b, c, d, e, f := w.queue[0], w.queue[1], w.queue[2], w.queue[3], w.queue[4], w.queue[5]
	const _ = uint(abreast-6) + uint(6-abreast) // the build fails unless these are all
	for w.started = abreast - 1; w.started != uint8(n+abreast-1); {
		a, b, c, d, e, f = w.cross(a), w.cross(b), w.cross(c), w.cross(d), w.cross(e), w.cross(f)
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

// ---- Pictures of a grid

// ending pictures the walk and gives the score, once the mover has made its last pick.
// A pick that the opponent has still to make on a shared grid is taken to be its best.
func (r round) ending(kind gridKind) string {
	p, forecast := r.position(kind), ""
	switch {
	case kind == autoGrid:
		return "on an own grid, " + r.ending(ownGrid) + "\non a shared grid, " + r.ending(sharedGrid)
	case kind == ownGrid:
		return fmt.Sprintf("%sscore %d", r.ourPicture(p), r.score(kind))
	case r.seat == first && r.tilesOf(&p.grid, white) != nil:
		reply, _ := newWalker(r.header).lastPick(&p, &budget{})
		r, forecast = r.turned().after(reply), fmt.Sprintf(" (forecast: the opponent's best last pick is %s)", r.name(reply))
	}
	return fmt.Sprintf("%sscore %d to %d%s", r.ourPicture(r.position(kind)), r.score(kind), r.turned().score(kind), forecast)
}

// ourPicture shows the mover the part of the grid that the ant visits.
func (h header) ourPicture(p position) string {
	_, stood := h.walk(p.grid)
	area := h.around(&stood)
	return fmt.Sprintf("rows %d-%d, cols %d-%d, before and after the walk; O is ours, and the ant's paint is small:\n%s",
		area.top, area.bottom, area.left, area.right, h.picture(&p, area, "OX", nil))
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

// picture shows an area of p before and after the walk, side by side. A pick is its player's
// letter, the mover's first, and the ant's paint that letter in small. A mark
// stands for its tile before the walk. Column numbers read downwards.
func (h header) picture(p *position, area rectangle, players string, marks map[tile]byte) string {
	after, stood := h.walk(p.grid)
	letters, text := [3]byte{white: '.'}, new(strings.Builder)
	letters[p.mover()], letters[p.mover().other()] = players[0], players[1]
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
			} else if mark, ok := marks[t]; ok && !walked {
				return mark
			}
			return letters[p.grid.at(t)]
		})
	}
	return text.String()
}

// ---- Tool: reading a record
//
// A record is the header, then every pick in the order played, a line each, and
// may stop anywhere. A # starts a comment. Every release must go on reading that.
// Three comments give the kind of grid, the players and a forfeit:
//
//	# the grid was own
//	# A is "./new", and B is "./old"
//	# B forfeits: it has quit

// A side plays a whole game. A opens round one, and B round two.
type side int

const (
	sideA side = iota
	sideB
)

func (s side) String() string { return "AB"[s : s+1] }

func (s side) marginOfA(own float32) float32 { return own * float32(1-2*s) }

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

// A turn is a pick's round and its number in that, both from 1. With round 0 the number counts over both.
type turn struct{ round, number int }

func (t turn) String() string { return fmt.Sprintf("round %d pick %d", t.round, t.number) }
func (t turn) side() side     { return side((t.round + t.number) % 2) }

func (r record) turn(index int) turn { return turn{index/r.perRound() + 1, index%r.perRound() + 1} }

// round is one that a side opens, as it stood after so many of the game's picks.
func (r record) round(opener side, picks int) round {
	view := round{header: r.header, seat: first}
	for i := int(opener) * r.perRound(); i < picks && !view.over(); i++ {
		view = round{r.header, view.seat.other(), view.theirs, append(view.ours, r.picks[i])}
	}
	return view
}

// before is the round in which the pick with this index is to be made.
func (r record) before(index int) round { return r.round(side(index/r.perRound()), index) }

// tiles counts a finished round, by side.
func (r record) tiles(opener side) (tiles [2]int) {
	end := r.round(opener, len(r.picks))
	tiles[opener], tiles[1-opener] = end.score(r.kind), end.turned().score(r.kind)
	return tiles
}

// totals counts the finished rounds, by side.
func (r record) totals() (totals [2]int) {
	for opener := sideA; int(opener) < len(r.picks)/r.perRound(); opener++ {
		tiles := r.tiles(opener)
		totals = [2]int{totals[sideA] + tiles[sideA], totals[sideB] + tiles[sideB]}
	}
	return totals
}

// outcome is A's: 1 if its total is the higher, -1 if it is the lower, and 0 if they are equal.
func (r record) outcome() int {
	totals := r.totals()
	return clamp(-1, totals[sideA]-totals[sideB], 1)
}

func (r record) result() string {
	totals := r.totals()
	return fmt.Sprintf("A %d, B %d; %s", totals[sideA], totals[sideB], [...]string{"B wins", "draw", "A wins"}[1+r.outcome()])
}

// add appends a pick, or says why it cannot come next.
func (r *record) add(pick []int) (cause string) {
	switch {
	case r.finished() && len(pick) == 2:
		return fmt.Sprintf("a pick too many: the game ended after %d; the answer to -2 -2 is no pick, and may need deleting", len(r.picks))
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
	if now.allows(r.kind, t) {
		r.picks = append(r.picks, t)
		return ""
	} else if now.allows(ownGrid, t) {
		return "the tile is already taken; if each player had its own grid, pass -grid own"
	}
	return "the tile is already taken"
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

	site    *replay // if the game came from there
	oddness int     // of a replay's reading: by its grid, then its picks, then its steps
}

func (g reading) forfeited(who side, how string) reading {
	g.ended, g.forfeiter, g.forfeit = false, who, fmt.Sprintf("%v, %s, %s", who, g.name(who), how)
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

// parseHeader reads one that is written D/P/S.
func parseHeader(text string) (header, error) {
	values, _ := integers(text)
	if len(values) != 3 {
		return header{}, fmt.Errorf("%s is not D/P/S: dimension, picks and steps", quote(text))
	} else if cause := impossible(values); cause != "" {
		return header{}, errors.New(cause)
	}
	return header{values[0], values[1], values[2]}, nil
}

// readRecord reads on from the header at which c stands. That must be the given one, unless it is zero.
func readRecord(c *console, given header) (r reading, err error) {
	if r.header, err = readHeader(c); err != nil {
		return r, err
	} else if given != (header{}) && given != r.header {
		return r, c.fault(fmt.Sprintf("the record's header is %v, and -header says %v", r.header, given))
	}
	kinds, why := r.header.possibleKinds(c.grid)
	if r.kind, r.why = kinds[0], why; c.grid == autoGrid {
		r.kind = ownGrid // which allows most, until the comments are known
	}
	var notShared error // the first pick that a shared grid does not allow
	for c.next() {
		pick, _ := integers(c.text)
		if cause := r.add(pick); cause != "" {
			if err := c.mistake(cause); err != nil {
				return r, err
			}
		} else if last := len(r.picks) - 1; notShared == nil && !r.before(last).allows(sharedGrid, r.picks[last]) {
			notShared = c.fault("the tile is already taken, and the record says that the grid was shared; if it was not, pass -grid own")
			why = fmt.Sprint("both sides picked ", r.header.name(r.picks[last]))
		}
	}
	r.ended = r.finished()
	switch said := r.readComments(c.comments); {
	case c.grid != autoGrid:
	case said == sharedGrid && notShared != nil:
		return r, notShared
	case said != "":
		r.kind, r.why = said, "the record says so"
	case notShared != nil:
		r.why = why
	default:
		other := r.record
		if r.kind, other.kind = kinds[0], kinds[1]; other.outcome() != r.outcome() {
			r.otherGrid = fmt.Sprintf("with -grid %s it is %s", other.kind, other.result())
		}
	}
	return r, c.err
}

const namePattern = `("(?:[^"\\]|\\.)*"|[^,]+)`

var (
	gridComment    = regexp.MustCompile(`(?i)^the\s+grid\s+was\s+(own|shared)\b`)
	forfeitComment = regexp.MustCompile(`(?i)^([AB])\s+forfeits\b:?\s*(?:header \S+, round \d+, pick \d+: )?(.*)`)
	// A record may also name the arena's side so: toadant is B, and A is "./old".
	namesComment = regexp.MustCompile(`(?i)^(?:A is ` + namePattern + `(?:\.\.\.)?|toadant is [AB]), and ([AB]) is ` + namePattern)
)

// readComments takes in the names and a forfeit, and returns the kind of grid if one gives it.
func (r *reading) readComments(comments []string) (said gridKind) {
	var forfeit []string
	sideOf := func(letter string) side { return side(strings.ToUpper(letter)[0] - 'A') }
	for _, comment := range comments {
		if found := gridComment.FindStringSubmatch(comment); found != nil {
			said = map[bool]gridKind{true: ownGrid, false: sharedGrid}[strings.EqualFold(found[1], "own")]
		} else if found := forfeitComment.FindStringSubmatch(comment); found != nil {
			forfeit = found
		} else if found := namesComment.FindStringSubmatch(comment); found != nil {
			r.names[1-sideOf(found[2])], r.names[sideOf(found[2])] = plainName(found[1]), plainName(found[3])
		}
	}
	if forfeit != nil {
		*r = r.forfeited(sideOf(forfeit[1]), fmt.Sprintf("failed at %v: %s", r.turn(min(len(r.picks), 2*r.perRound()-1)), quote(forfeit[2])))
	}
	return said
}

func plainName(written string) string {
	if plain, err := strconv.Unquote(written); err == nil {
		return plain
	} else if written == "" {
		return "toadant"
	}
	return strings.TrimSpace(written)
}

// ---- Tool: reading a replay
//
// A replay is the JSON that CodinGame serves for a game. It has each seat's answers and score, but
// not the kind of grid, and the header only if it has kept our bot's stderr. So each that is possible is
// tried, and the scores are the check.

// A download has the few fields of the site's that a review needs. Its
// arrays drop what is past their length, so memory stays near the input's size.
type download struct {
	Success, GameResult, Log *download // some addresses wrap it
	Frames, Tooltips         json.RawMessage
	Errors                   json.RawMessage // only a referee's log has these
	Scores                   [3]*float64     // by seat, from 0
	Agents                   [2]struct {
		Index                 *float64
		Name                  string
		Codingamer, Arenaboss struct{ Pseudo, Nickname string }
	}
}

// A replay is what a download tells. Its arrays are by side.
type replay struct {
	answers []answer
	header  header // or zero
	scores  [2]float64
	faulted [2]bool // by a negative score or a tooltip
	names   [2]string
}

type answer struct {
	who  side
	text string
	pick []int // if it is two integers
}

func parseReplay(text string) (*replay, error) {
	d, r := new(download), new(replay)
	err := json.Unmarshal([]byte(strings.ToValidUTF8(text, "?")), d) // or each bad byte would become three
	for inner := []*download{d}; len(inner) > 0; inner = inner[1:] {
		if inner[0] != nil {
			d = inner[0]
			inner = append(inner, d.Success, d.GameResult, d.Log)
		}
	}
	if err == nil {
		err = r.readFrames(d.Frames)
	}
	switch {
	case errors.Is(err, errOtherGame):
		return nil, err
	case d.Errors != nil && d.Frames == nil && strings.Contains(text, `"scores"`):
		return nil, errors.New("this is a referee's -l log, which has no picks: the referee's -save keeps a record to review")
	case strings.Contains(fmt.Sprint(err), "after top-level value"):
		return nil, errors.New("more follows the replay: give each game a file of its own")
	case err != nil:
		return nil, fmt.Errorf("the replay is cut off, or is none: %s", quote(err.Error()))
	case d.Frames == nil || d.Scores[0] == nil || d.Scores[1] == nil || d.Scores[2] != nil:
		return nil, fmt.Errorf("%s: no replay, as it lacks answers or two scores; it may be the site's error", quote(text))
	}
	opener := sideA // its seat
	if len(r.answers) > 0 {
		opener = r.answers[0].who
	} else if *d.Scores[1] < 0 {
		opener = sideB
	}
	for i := range r.answers {
		r.answers[i].who ^= opener
	}
	for seat, agent := range d.Agents {
		who := side(seat) ^ opener
		r.scores[who] = *d.Scores[seat]
		r.faulted[who] = r.scores[who] < 0 || bytes.Contains(d.Tooltips, []byte(fmt.Sprintf("$%d timeout", seat)))
		if agent.Index != nil {
			who = side(*agent.Index)&1 ^ opener
		}
		for _, name := range []string{agent.Name, agent.Arenaboss.Nickname, agent.Codingamer.Pseudo} {
			if name != "" {
				r.names[who] = name
			}
		}
	}
	return r, nil
}

var (
	errOtherGame = errors.New("the replay is of another game")
	headerLine   = regexp.MustCompile(`(?m)^header (\d+/\d+/\d+)\r?$`)
)

// readFrames reads one at a time, and gives each answer its seat. A frame with a blank answer may only animate.
func (r *replay) readFrames(frames []byte) error {
	list, odd := json.NewDecoder(bytes.NewReader(frames)), []string(nil)
	type frame struct {
		AgentID, Agent float64 // the public API has the latter
		Stdout, Stderr string
	}
	var f frame
	for list.Token(); list.More(); { // frames is valid JSON, or empty
		f = frame{AgentID: -1, Agent: -1}
		if err := list.Decode(&f); err != nil {
			return err
		}
		if found := headerLine.FindStringSubmatch(f.Stderr); found != nil && r.header == (header{}) {
			r.header, _ = parseHeader(found[1]) // which stays zero if it is none
		}
		seat := math.Max(f.AgentID, f.Agent)
		a := answer{who: side(seat), text: strings.TrimSpace(f.Stdout)}
		switch {
		case seat > 1:
			return fmt.Errorf("%w: it has more than two players", errOtherGame)
		case seat < 0 || a.text == "":
		case len(r.answers) > 2*maxDim*maxDim:
			return fmt.Errorf("%w: it has more answers than any grid has room for", errOtherGame)
		default:
			if a.pick, _ = integers(a.text[:min(len(a.text), maxQuote)]); len(a.pick) != 2 {
				if odd = append(odd, a.text); len(odd) > 2 { // one may be an illegal pick, and one the answer to -2 -2
					return fmt.Errorf("%w: the answer %s is no row and col", errOtherGame, quote(odd[0]))
				}
			}
			r.answers = append(r.answers, a)
		}
	}
	return nil
}

// ranks is true if the scores can only be ranks, or the like.
func (r *replay) ranks() bool {
	return math.Min(r.scores[sideA], r.scores[sideB]) >= 0 && math.Max(r.scores[sideA], r.scores[sideB]) <= 2
}

func (r *replay) agrees(tiles [2]int) bool {
	return r.scores == [2]float64{float64(tiles[sideA]), float64(tiles[sideB])}
}

// deal fills in an empty game with the answers, until one is missing or illegal or the
// scores say that the last was late. Or else it says what does not fit.
func (r *replay) deal(game record) (g reading, misfit string) {
	g = reading{record: game, site: r}
	lost := func(who side) bool { return r.faulted[who] || r.ranks() && r.scores[who] < r.scores[1-who] }
	roundOver := false // A has answered -2 -2
	for i, a := range r.answers {
		picks, due := len(g.picks), g.turn(len(g.picks))
		if a.who == sideA && !roundOver && (picks == g.perRound()-1 || picks == g.perRound()) {
			roundOver = true
		} else if a.who != due.side() || g.finished() {
			return g, fmt.Sprintf("answer %d, %s, is out of turn or past the game's end", i+1, quote(a.text))
		} else if cause := g.add(a.pick); cause != "" {
			how := fmt.Sprintf("answered %s at %v: %s", quote(a.text), due, cause)
			if i < len(r.answers)-1 || !lost(a.who) {
				return g, fmt.Sprintf("%v %s; but the site has no forfeit there", a.who, how)
			}
			return g.forfeited(a.who, how), ""
		}
	}
	switch picks, due := len(g.picks), g.turn(len(g.picks)); {
	case r.faulted == [2]bool{} && (g.finished() || picks == g.perRound()):
		g.ended = true
		return g, ""
	case !g.finished() && lost(due.side()):
		return g.forfeited(due.side(), fmt.Sprint("timed out at ", due)), ""
	case r.faulted[sideA] && (picks == g.perRound() || picks < g.perRound() && roundOver):
		return g.forfeited(sideA, fmt.Sprint("timed out at the turn of -2 -2, after ", g.turn(picks-1))), ""
	case picks > 0 && r.faulted[g.turn(picks-1).side()]: // a late answer can stand in its frame
		g.picks = g.picks[:picks-1]
		return g.forfeited(g.turn(picks-1).side(), fmt.Sprint("timed out at ", g.turn(picks-1))), ""
	}
	return g, fmt.Sprintf("it ends after %d of %d picks, but the site has no forfeit there", len(g.picks), 2*g.perRound())
}

// What the site's scores say of a reading.
const confirmed, allowedFor, refuted = 0, 1, 2

func (r *replay) check(g reading) int {
	switch totals := g.totals(); {
	case g.ended && r.agrees(totals):
		return confirmed
	case !g.ended || r.ranks() && (totals[sideA] > totals[sideB]) == (r.scores[sideA] > r.scores[sideB]):
		return allowedFor
	}
	return refuted
}

// offWalk counts the picks that the ant would not have met. Under a wrong dimension they are many.
func (r record) offWalk() (n int) {
	for i, t := range r.picks {
		if _, stood := r.header.walk(r.before(i).position(r.kind).grid); stood.at(t) == white {
			n++
		}
	}
	return n
}

// A league is the headers from least to most in each of their numbers, with every other dimension.
type league struct{ least, most header }

func topLeague() league { return league{header{25, 15, 100}, header{35, 25, 200}} }

// fits lists the readings in these leagues that the scores speak best of, the likeliest first.
// If there are none, it says what does not fit the last header on its usual grid.
func (r *replay) fits(leagues []league, flag gridKind) (best []reading, verdict int, misfit string) {
	var byVerdict [refuted + 1][]reading
	for _, l := range leagues {
		for h := l.least; h.dim <= l.most.dim; h.dim += 2 {
			for h.picks = l.least.picks; h.picks <= l.most.picks; h.picks++ {
				kinds, why := h.possibleKinds(flag)
				for i, kind := range kinds {
					g, cause := r.deal(record{header: h, kind: kind, names: r.names})
					if g.why = [...]string{why, "it fits the replay best"}[i]; i == 0 {
						misfit = cause
					}
					for odd := 1000*i + g.offWalk(); cause == "" && g.header.steps <= l.most.steps; g.header.steps++ {
						g.oddness = 3*odd + min(g.header.steps%10, 1) + min(g.header.steps%150, 1) // round steps, for want of evidence
						v := r.check(g)
						byVerdict[v] = append(byVerdict[v], g)
					}
				}
			}
		}
	}
	for verdict < refuted && byVerdict[verdict] == nil {
		verdict++
	}
	best = byVerdict[verdict]
	sort.SliceStable(best, func(i, j int) bool { return best[i].oddness < best[j].oddness })
	return best, verdict, misfit
}

// readReplay returns the likeliest reading under the replay's own header or the given one, or with neither under any known league's.
func readReplay(text string, given header, flag gridKind) (reading, error) {
	const mostNamed = 12
	r, err := parseReplay(text)
	if err != nil {
		return reading{}, err
	} else if given == (header{}) {
		given = r.header
	} else if r.header != (header{}) && r.header != given {
		return reading{}, fmt.Errorf("the replay's header is %v, and -header says %v", r.header, given)
	}
	leagues := []league{{given, given}}
	if given == (header{}) {
		leagues = []league{topLeague(), {header{woodDim, 20, 150}, header{woodDim, 20, 150}}, {header{woodDim, 20, 75}, header{woodDim, 20, 75}}}
	}
	all, verdict, misfit := r.fits(leagues, flag)
	if given == (header{}) && verdict == refuted {
		return reading{}, errors.New("a replay has no header, and no known league's gives its picks and the site's scores: pass -header D/P/S")
	} else if all == nil {
		return reading{}, fmt.Errorf("the header %v does not fit the replay: %s", given, misfit)
	}
	best, fitting := all[0], []string(nil)
	for _, g := range all[:min(len(all), mostNamed)] {
		fitting = append(fitting, fmt.Sprintf("%v (%s)", g.header, g.kind))
	}
	if len(all) > mostNamed {
		fitting = append(fitting, fmt.Sprintf("and %d more", len(all)-mostNamed))
	}
	switch {
	case len(all) > 1 && verdict != refuted:
		best.doubt = "Several headers or grids fit this replay: " + strings.Join(fitting, ", ") +
			". The first is a guess, and so is every figure below: -header and -grid settle it."
	case given == header{}:
		best.why += "; the header is inferred, as no other known league's fits"
	case verdict == confirmed && flag == autoGrid:
		best.why = "the site's scores say so"
	}
	return best, nil
}

// ---- Tool: judging a game
//
// A pick is held against the search's own by searching the position after each of the two alike.
// How far a value moves when the search's own pick is made shows its noise, and only a loss well above
// that counts as a mistake. The noise is taken at the same few picks, whichever are asked about.

const (
	leastNoise   = 1.5 // tiles
	noiseSpreads = 3   // root mean squares of those moves that a mistake must exceed
	noiseSamples = 10  // picks of a game
)

// An assessment is what a judge makes of one pick.
type assessment struct {
	index   int
	outlook estimate // after the pick, with A's margin
	better  estimate // the search's own pick, and the tiles that it does better by, to a tenth
	moved   estimate // how far the value moves when that is made
}

func (r record) assess(j judge, index int) assessment {
	before := r.before(index)
	best, reply := j.expect(before), j.expect(before.after(r.picks[index]))
	other := reply // the reply to the search's own pick
	if best.pick != r.picks[index] && best.exact {
		other = estimate{margin: -best.margin, exact: true}
	} else if best.pick != r.picks[index] {
		other = j.expect(before.after(best.pick))
	}
	return assessment{
		index:   index,
		outlook: estimate{margin: r.turn(index).side().marginOfA(-reply.margin), exact: reply.exact},
		better:  estimate{best.pick, float32(math.Round(10*float64(reply.margin-other.margin)) / 10), reply.exact && other.exact},
		moved:   estimate{margin: best.margin + other.margin, exact: best.exact},
	}
}

// noise is how large a loss the search's errors could explain.
func (r record) noise(j judge) float32 {
	var squares, count float32
	for i, n := 0, min(noiseSamples, len(r.picks)); i < n; i++ {
		if moved := r.assess(j, (2*i+1)*len(r.picks)/(2*n)).moved; !moved.exact {
			squares, count = squares+moved.margin*moved.margin, count+1
		}
	}
	return max(leastNoise, noiseSpreads*sqrt(squares/max(1, count)))
}

// A judge searches one kind of grid for the review. No search remembers
// another, so a figure is the same whatever else is asked.
type judge interface {
	// expect returns the mover's best pick, if it has one left, and its margin.
	expect(r round) estimate
	// advise returns the mover's choices, the best first, and the play that should follow.
	advise(r round, mover side) (choices []estimate, line []string)
	// lineAfter returns the play that should follow a pick of the mover.
	lineAfter(r round, mover side, pick tile) []string
	// measure is the format of a choice's figure.
	measure() string
	// remark is what else there is to say of a finished round's scores.
	remark(h header, tiles [2]int) string
}

func newJudge(h header, kind gridKind, c *console) judge {
	if kind == ownGrid {
		return ownJudge{budget: c.searchBudget, plans: map[string]plan{}}
	}
	m, room := learnedModel(), c.newMemory()
	return sharedJudge{budget: c.searchBudget, known: map[string]estimate{}, fresh: func() *searcher { return newSearcher(h, m, c.seed, room) }}
}

type sharedJudge struct {
	budget func() *budget      // for one search
	fresh  func() *searcher    // that remembers nothing
	known  map[string]estimate // by the picks of a round
}

func (sharedJudge) measure() string              { return "margin %+" }
func (sharedJudge) remark(header, [2]int) string { return "" }

func (j sharedJudge) expect(r round) estimate {
	if r.over() {
		return estimate{margin: float32(r.score(sharedGrid) - r.turned().score(sharedGrid)), exact: true}
	}
	key, p := fmt.Sprint(r.ours, r.theirs), r.position(sharedGrid)
	if _, known := j.known[key]; !known {
		j.known[key] = j.fresh().choose(&p, j.budget()).estimate
	}
	return j.known[key]
}

func (j sharedJudge) advise(r round, mover side) (choices []estimate, line []string) {
	s, p := j.fresh(), r.position(sharedGrid)
	best := s.choose(&p, j.budget())
	for i, o := range append([]estimate{best.estimate}, s.runnersUp(&p, best.root)...) {
		if i == 0 || o.pick != best.pick && o.margin <= best.margin {
			choices = append(choices, estimate{o.pick, mover.marginOfA(o.margin), o.exact})
		}
	}
	for ; best.pick != noTile; mover = 1 - mover {
		line = append(line, fmt.Sprint(mover, " ", r.name(best.pick)))
		// The tree has the rest of the line, but for the last pick and for what the solver
		// proved. Those are searched again, which is quick: they were part of the first search.
		if p.play(best.pick); p.left == 1 || p.left > 1 && best.exact {
			best = s.choose(&p, j.budget())
		} else {
			best = s.tree.sequel(best)
		}
	}
	return choices, line
}

func (j sharedJudge) lineAfter(r round, mover side, pick tile) (line []string) {
	if r = r.after(pick); !r.over() {
		_, line = j.advise(r, 1-mover)
	}
	return line
}

// runnersUp lists the picks that a search of p has tried, the most visited first.
func (s *searcher) runnersUp(p *position, root *node) (picks []estimate) {
	if p.left == 1 {
		for _, f := range s.walker.scoreForks(p, s.walker.trace(p, everyFork), &budget{}).forks {
			picks = append(picks, estimate{f.tile(), float32(f.score()), true})
		}
		sort.SliceStable(picks, func(i, j int) bool { return picks[i].margin > picks[j].margin })
		return picks
	}
	tried := append([]edge(nil), s.tree.edgesOf(root)[:root.tried]...)
	sort.SliceStable(tried, func(i, j int) bool { return tried[i].visits > tried[j].visits })
	for _, e := range tried {
		picks = append(picks, estimate{e.tile, -s.tree.nodes[e.child].value, p.left == 2})
	}
	return picks
}

// sequel is what the tree holds of the position after a finding's pick. Its pick is noTile if that is nothing.
func (t *tree) sequel(found finding) finding {
	for i := 0; found.root != nil && i < int(found.root.tried); i++ {
		if e := t.edgesOf(found.root)[i]; e.tile == found.pick {
			return finding{t.bestPick(&t.nodes[e.child]), &t.nodes[e.child]}
		}
	}
	return finding{}
}

type ownJudge struct {
	budget func() *budget
	plans  map[string]plan // by one player's picks
}

// planOf is the best for the mover.
func (j ownJudge) planOf(r round) plan {
	if r.over() {
		return plan{[]tile{noTile}, 0, r.score(ownGrid) - r.picks, optimal}
	}
	key, p := fmt.Sprint(r.ours), r.position(ownGrid)
	if _, known := j.plans[key]; !known {
		j.plans[key] = newPlanner(r.header).choose(&p.grid, r.picksLeft(), j.budget())
	}
	return j.plans[key]
}

func (j ownJudge) expect(r round) estimate {
	ours, theirs := j.planOf(r), j.planOf(r.turned())
	return estimate{ours.picks[0], float32(ours.gain - theirs.gain), ours.proof != unproven && theirs.proof != unproven}
}

func (j ownJudge) advise(r round, mover side) (choices []estimate, line []string) {
	best := j.planOf(r)
	for _, t := range best.picks { // which may come in any order
		choices = append(choices, estimate{t, float32(r.picks + best.gain), best.proof != unproven})
		line = append(line, fmt.Sprint(mover, " ", r.name(t)))
	}
	return choices, line
}

func (j ownJudge) lineAfter(r round, mover side, pick tile) (line []string) {
	if r = r.with(pick); !r.over() {
		_, line = j.advise(r, mover)
	}
	return line
}

func (ownJudge) measure() string { return "score %" }

func (j ownJudge) remark(h header, tiles [2]int) string {
	best := j.planOf(round{header: h})
	most := max(h.picks+best.gain, max(tiles[sideA], tiles[sideB]))
	return fmt.Sprintf("the best plan has %d tiles (%s): A is %d short, and B %d\n", most, best.proof, most-tiles[sideA], most-tiles[sideB])
}

// ---- Tool: the report on an ant game

const (
	mostListed   = 3 // mistakes, or picks to play next
	leastPlotted = 8 // picks
	plotRows     = 9
	plotColumns  = 64 // at most
)

type report struct {
	strings.Builder
	game        reading
	asked       question
	opts        options
	judge       judge
	assessments []assessment
	noise       float32
}

// newReport judges the picks that are asked about.
func newReport(c *console, game reading, asked question, progress io.Writer) (*report, error) {
	begin, to := asked.from, len(game.picks)
	if asked.only != (turn{}) {
		begin = asked.only
	}
	from := max(0, begin.round-1)*game.perRound() + max(0, begin.number-1)
	switch past := fmt.Sprintf("pick %d is past the game's end: it has %d picks", from+1, to); {
	case begin.round > 0 && begin.number > game.perRound():
		return nil, fmt.Errorf("%v is past the round's end: a round has %d picks", begin, game.perRound())
	case asked.only != turn{} && from >= to:
		return nil, errors.New(past)
	case asked.only != turn{}:
		to = from + 1
	case from > to || from == to && game.ended:
		fmt.Fprintf(c.log, "toadant: -from: %s, so none is judged\n", past)
	}
	r := &report{game: game, asked: asked, opts: c.options, judge: newJudge(game.header, game.kind, c), noise: leastNoise}
	for i := from; i < to; i++ {
		fmt.Fprintf(progress, "\rtoadant: pick %d of %d", i+1, len(game.picks))
		r.assessments = append(r.assessments, game.assess(r.judge, i))
	}
	// One pick may be judged without the noise, which takes longer to find.
	if mistakes := r.mistakes(); from < to && (asked.only == turn{} || mistakes != nil && !mistakes[0].better.exact) {
		r.noise = game.noise(r.judge)
	}
	fmt.Fprintf(progress, "\r%40s\r", "")
	return r, nil
}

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
		return r.String()
	}
	r.round(sideA)
	if picks := len(game.picks); picks > game.perRound() || picks == game.perRound() && !game.ended {
		r.round(sideB)
	}
	if r.losses(); game.otherGrid != "" {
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
	return r.String()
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

func (r *report) say(format string, values ...any) { fmt.Fprintf(r, format+"\n", values...) }

func (r *report) isMistake(u assessment) bool {
	return u.better.margin > r.noise || u.better.exact && u.better.margin > 0
}

// mistakes has the costliest first.
func (r *report) mistakes() (all []assessment) {
	for _, u := range r.assessments {
		if r.isMistake(u) {
			all = append(all, u)
		}
	}
	sort.SliceStable(all, func(i, j int) bool { return all[i].better.margin > all[j].better.margin })
	return all
}

// round writes the mistakes, or under -v every pick, then the plot,
// the grids and, if it is finished, the score of the round that a side opens.
func (r *report) round(opener side) {
	h, end := r.game.header, r.game.round(opener, len(r.game.picks))
	picks := len(end.ours) + len(end.theirs)
	var margins []float32
	r.say("\nRound %d, opened by %s", opener+1, r.title(opener))
	for _, u := range r.assessments {
		if t := r.game.turn(u.index); t.round == int(opener)+1 {
			remark := ""
			if r.isMistake(u) {
				remark = fmt.Sprintf("; %s is better by %s", h.name(u.better.pick), r.figure("%", u.better))
			}
			if remark != "" || r.opts.verbose {
				r.say("%4d  %v %-5s  margin %s%s", t.number, t.side(), h.name(r.game.picks[u.index]), r.figure("%+", u.outlook), remark)
			}
			margins = append(margins, u.outlook.margin)
		}
	}
	if len(margins) >= leastPlotted {
		r.plot(margins, picks-len(margins)+1)
	}
	if (end.seat == first) != (opener == sideA) {
		end = end.turned() // to A's view
	}
	ofA, ofB := r.picture(end, sideA, nil), r.picture(end.turned(), sideB, nil)
	if r.WriteString("\nBefore and after the walk; picks are capitals, and the ant's paint is small:\n" + ofA); ofB != ofA {
		r.WriteString("\n" + ofB)
	}
	if picks == r.game.perRound() {
		tiles := r.game.tiles(opener)
		if r.say("round %d: A %d, B %d", opener+1, tiles[sideA], tiles[sideB]); margins != nil && r.game.doubt == "" {
			r.WriteString(r.judge.remark(h, tiles))
		}
	}
}

// picture shows the part of the mover's grid that has picks, marks or the walk.
func (r *report) picture(view round, mover side, marks map[tile]byte) string {
	p := view.position(r.game.kind)
	_, shown := view.walk(p.grid)
	for t := range marks {
		shown[t.block()] |= t.paint(first)
	}
	return view.picture(&p, view.around(&p.grid, &shown), mover.String()+(1-mover).String(), marks)
}

// plot shows A's margin after each pick from the given number on, or after every so many in a long round.
func (r *report) plot(margins []float32, from int) {
	low, high, every := margins[0], margins[0], (len(margins)-1)/plotColumns+1
	for _, margin := range margins {
		low, high = min(low, margin), max(high, margin)
	}
	least := float64(high-low) / (plotRows - 1)
	step := math.Ceil(least) // tiles a row
	for _, fine := range []float64{0.5, 0.2, 0.1} {
		if least <= fine {
			step = fine
		}
	}
	level := func(margin float32) int { return int(math.Round(float64(margin) / step)) }
	r.say("")
	for row := level(high); row >= level(low); row-- {
		var marks []byte
		for i := (len(margins) - 1) % every; i < len(margins); i += every {
			if marks = append(marks, ' '); level(margins[i]) == row {
				marks[len(marks)-1] = '*'
			}
		}
		r.say("%+5.4g |%s", float64(row)*step, strings.TrimRight(string(marks), " "))
	}
	axis := " pick  "
	for i := (len(margins) - 1) % every; i < len(margins); i += 10 * every {
		axis += fmt.Sprintf("%-10d", from+i)
	}
	r.say("%s", strings.TrimRight(axis, " "))
}

// losses sums the mistakes up by side, and shows the costliest.
func (r *report) losses() {
	mistakes, lost := r.mistakes(), r.summary().lost
	if r.say(""); mistakes != nil {
		r.say("loss: %s %.1f, %s %.1f, in picks that lose more than the search's noise of %.1f tiles",
			r.title(sideA), lost[sideA].total(), r.title(sideB), lost[sideB].total(), r.noise)
	} else if r.assessments != nil {
		r.say("No pick loses more than the search's noise of %.1f tiles.", r.noise)
	}
	for i, u := range mistakes[:min(len(mistakes), mostListed)] {
		if r.compare("costliest", u, i == 0 || r.opts.verbose); r.opts.work < mostWork {
			r.say("  To search it for longer: %s\n", r.asked.command(r.opts.longer(), r.game.turn(u.index)))
		}
	}
}

// verdict names a pick, and says what it loses.
func (r *report) verdict(u assessment) string {
	h, t := r.game.header, r.game.turn(u.index)
	pick := fmt.Sprintf("%v, %v %s, ", t, t.side(), h.name(r.game.picks[u.index]))
	if !r.isMistake(u) {
		return pick + "is as good as any that this search finds, within its noise"
	}
	return pick + fmt.Sprintf("loses %s against %s", r.figure("%", u.better), h.name(u.better.pick))
}

// compare shows where a mistake and the search's own pick each lead.
func (r *report) compare(label string, u assessment, pictured bool) {
	if r.say("%s: %s", label, r.verdict(u)); !r.isMistake(u) {
		return
	}
	who, before, played := r.game.turn(u.index).side(), r.game.before(u.index), r.game.picks[u.index]
	marks := map[tile]byte{u.better.pick: '!', played: '?'}
	if pictured {
		r.say("  %s picked ?, and ! is better. On the right is the walk as it stood before either.", r.title(who))
		r.WriteString(r.picture(before, who, marks))
	}
	for _, e := range []estimate{{played, u.outlook.margin, u.outlook.exact}, {u.better.pick, u.outlook.margin + who.marginOfA(u.better.margin), u.better.exact}} {
		picks := append([]string{fmt.Sprint(who, " ", before.name(e.pick))}, r.judge.lineAfter(before, who, e.pick)...)
		r.say("  %c %s: %s", marks[e.pick], r.figure("margin %+", e), strings.Join(picks, ", "))
	}
}

// result gives a finished game's totals, and holds them against the site's if it came from there.
func (r *report) result() {
	if site := r.game.site; site != nil {
		verdict := "agrees"
		if !site.agrees(r.game.totals()) {
			verdict = "differs from our count. The cause may be the header, the kind of grid, scores that are not tile counts, or our rules: please keep this replay"
		} else if r.game.doubt != "" {
			verdict += ", but so it would with other headers or grids"
		}
		r.say("site: A %g, B %g; %s", site.scores[sideA], site.scores[sideB], verdict)
	}
	r.say("total: %s", r.game.result())
}

func (r *report) advice() {
	who, named := r.game.turn(len(r.game.picks)).side(), []string(nil)
	choices, line := r.judge.advise(r.game.before(len(r.game.picks)), who)
	for _, e := range choices[:min(len(choices), mostListed)] {
		named = append(named, r.game.header.name(e.pick)+", "+r.figure(r.judge.measure(), e))
	}
	r.say("next: %v %s", who, strings.Join(named, "; or "))
	r.say("line: %s", strings.Join(line, ", "))
}

// ---- Tool: summing up many games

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

// A lossTable has the tiles lost in mistakes: as the round's first and second player, and by its thirds.
type lossTable [2][3]float64

func (t lossTable) total() float64 {
	return t[0][0] + t[0][1] + t[0][2] + t[1][0] + t[1][1] + t[1][2]
}

// A blunder is a mistake in words, with the command that opens it.
type blunder struct {
	tiles float32
	text  string
}

// A summary is what is kept of a report. Its arrays are by side.
type summary struct {
	line      string
	guessed   bool // its header or its grid, where that matters
	players   [2]string
	fates     [2]fate
	lost      [2]lossTable
	costliest [2][]blunder
}

func (r *report) summary() (s summary) {
	game := r.game
	for _, u := range r.mistakes() {
		t := game.turn(u.index)
		s.lost[t.side()][(t.number-1)%2][3*(t.number-1)/game.perRound()] += float64(u.better.margin)
		s.costliest[t.side()] = append(s.costliest[t.side()], blunder{u.better.margin, r.verdict(u) + "\n    " + r.asked.command(r.opts, t)})
	}
	ending := fmt.Sprintf("unfinished after %d picks", len(game.picks))
	if s.fates = [2]fate{unfinished, unfinished}; game.forfeit != "" {
		ending, s.fates[game.forfeiter], s.fates[1-game.forfeiter] = "forfeit: "+game.forfeit, forfeited, walkover
	} else if game.ended {
		ending, s.fates = game.result(), [2]fate{draw + fate(game.outcome()), draw - fate(game.outcome())}
	}
	s.line = fmt.Sprintf("%v, %s grid; %s; loss: %s %.1f, %s %.1f", game.header, game.kind, ending,
		r.title(sideA), s.lost[sideA].total(), r.title(sideB), s.lost[sideB].total())
	switch {
	case game.doubt != "":
		s.guessed, s.line = true, s.line+"; a guess, as several headers or grids fit"
	case game.otherGrid != "":
		s.guessed, s.line = true, s.line+"; a guess: "+game.otherGrid
	case game.ended && game.site != nil && !game.site.agrees(game.totals()):
		s.guessed, s.line = true, s.line+"; the site's scores differ"
	}
	for who, name := range game.names {
		if s.players[who] = strconv.Quote(name); name == "" {
			s.players[who] = fmt.Sprint("unnamed ", side(who))
		}
	}
	return s
}

// A career is one player's over many games.
type career struct {
	games, guessed int
	fates          [fates]int
	lost           lossTable
	costliest      []blunder
}

type standings map[string]career // by player

func (all standings) add(s summary) {
	for who, name := range s.players {
		p := all[name]
		p.games++
		p.fates[s.fates[who]]++
		if s.guessed {
			p.guessed++
		}
		for seat, byThird := range s.lost[who] {
			for third, tiles := range byThird {
				p.lost[seat][third] += tiles
			}
		}
		p.costliest = append(p.costliest, s.costliest[who]...)
		sort.SliceStable(p.costliest, func(i, j int) bool { return p.costliest[i].tiles > p.costliest[j].tiles })
		p.costliest = p.costliest[:min(len(p.costliest), mostListed)]
		all[name] = p
	}
}

// String has the players with the most games first.
func (all standings) String() string {
	var names []string
	for name := range all {
		names = append(names, name)
	}
	sort.Strings(names)
	sort.SliceStable(names, func(i, j int) bool { return all[names[i]].games > all[names[j]].games })
	var text strings.Builder
	for _, name := range names {
		p := all[name]
		fmt.Fprintf(&text, "\n%s: %d games: won %d (%d by a forfeit), drew %d, lost %d, forfeited %d, unfinished %d\n", name, p.games,
			p.fates[victory]+p.fates[walkover], p.fates[walkover], p.fates[draw], p.fates[defeat], p.fates[forfeited], p.fates[unfinished])
		if p.guessed > 0 {
			fmt.Fprintf(&text, "  The header or the grid of %d is in doubt: see their lines.\n", p.guessed)
		}
		fmt.Fprintf(&text, "  %-28s%8s%8s%8s\n", fmt.Sprintf("tiles lost: %.1f", p.lost.total()), "early", "middle", "late")
		for seat, row := range p.lost {
			fmt.Fprintf(&text, "    %-26s%8.1f%8.1f%8.1f\n", [...]string{"as first player", "as second player"}[seat], row[0], row[1], row[2])
		}
		for _, b := range p.costliest {
			fmt.Fprintf(&text, "  costliest: %s\n", b.text)
		}
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// ---- Generated
//
// The trainer made the settings and the weights:
//
//	# at 84c5952, less the weights of the parts that have since been deleted:
//	./arena -train 229060 -tune 800 -spar 1200 -seed 1 -force && ./arena -spar 10000 -seed 2

func learnedSettings() settings {
	return settings{
		exploration: 6.2,
		caution:     8.5,
		lateBonus: bonus{
			tempo:   0.13,
			net:     0.07,
			threats: 0.26,
		},
		middleBonus: bonus{
			tempo:   0.26,
			net:     0.2,
			threats: 0.11,
		},
		openingBonus: bonus{
			tempo:   0.31,
			net:     0.43,
			threats: 0.02,
		},
		centreFactor:  1,
		leadFactor:    1,
		stepFactor:    1,
		sharpness:     1,
		historyFactor: 1,
		scoreFactor:   1,
		walkFactor:    1,
		nearLift:      0,
		forkLift:      0,
		firstForkLift: 0,
		threatLift:    0,
	}
}

const learnedWeights = `
TPMTMROOSOSPLOQMTNMNOSSNNQSQRQNPRQQNNQMQMLQNRSMURPQOOPNMRNMNMONQQLLORPQPNORSOSNSPNORROQROKOMPRQQORQOORSNOMQPLSSPPMMNPQRP
TSSRRQQOPQQPNQONOORPRNOQQLORPNPPPPRPKNTMPNSOPMRQNRSKRPSQQOOOPSMNQMQPOOOPTSNUMOPOSOSPLMRNULLQRQUQPSSSTTRQSOOQRRMMPOQMOTRU
ROSNONPSRSLOIOSSTLQNONSMQSPQPORRMNRPQRQQPORPQTLTUQOONPPQSMMMJRPOTNMRNOMNQSNOOPRQNPNOTNQROMSNRRKSOOQPMNNMOPSQMQRQLROOROSR
POQNNSQPQNNONPPPONMPQMPQTTOVLOMRSNSOGOPMSMMNSRUPSQUMTVRPTNNNTQLITNQMRRKTQOQMOQPRRPMOLMRQTMPQOPTLPSNUPMRQOLPPORMRLMPQPSNT
TSRPMPPNSSNNIPPRRLMSONOONOUMPRNSSLNOSQLLOKNMQRLTRSMONOQRRRONQPRLPMNSQMNPSPQTNRRRPNQLRNMKQPRPSPSRQQPSNNQOPLPSNORNOOOPRPQO
NTRRSPSQQQQPRPNKONQNOQPPOQNNPQQQPONSMMSNOMRRQRQSNSQQOLTQPNOLNRPNPMPNONQOSQRQNQRNSRMLIPQPPNMSQNNRQOQMMQQTOMNRSOLMNLPNRPLT
SRQRORNNSQOOMRNPSSRRQNPOPPRNQSRSPKNQSOONMOQPRSQSOOQNOQNPRQONLMNNTOMQNOLNONONMSTNOKPONRMKNNPPNRQSROMNMMSTQPNPMNPLPNNPPQNS
QQRNROQQOOONNPQLTOSOOOPQRPQNOQNORPPNLPRQRNLQROQNQPQNQPPRONPQQPMMNKORQRORPROTNOSPQOQPKMTOTOQSMPPONSQRPSPRPOPLOPKMRQORPSSQ
NSOPPQOOSOONLQOOQMNPNQSPPQQPNSNNQOPNONNMRQOQQRPSSONONQOQRRPQOQPOROPNRSQNRRQNRTLRORMOONONROPOQQOQRRQRQQPORNRONRRQSQPQRNRP
QRMORQNQRPQOROPNPMQTORQRNPOOOPSSQONRKMRORLQNOQSNMTSONLSPQOONNROMQQROOQQPQRMQNPNQSNPOGOMMSLLOROQNRNRNNQRLPKQNQNNLNKOLQROS
RQNORROTQOPRMNOMONRONPMNNPPOQNQPOPRLRPPMUQNPOOOQQRRPONQOPLOSLNTPOMQPSMQOQSRQPTRPRONPOPNONPPQQQRQQOQRQOQOQQTQMRRPROROONRR
QRNKMNQRSRRPOPPPQLRQPONQRRNMOPNRSQLNKNNNQLNOOPPPQNRTMNRLQPQMNNOMONMMQPPQQPPMONOQQSONLPNPQPMQNNMRQONNOOSTNNQOPNQQNROQPOOS
NQOPRORONMNPLPRONPNLQOQSQSQPONUOQQQNRONMQNQRQNRPQTPPOOOOQPOOLRRPNNRNPMRQOQSNPOSQSRQPNQNNPJPPPQMSNSSNSNPSPPLOMQQSMOSRROUS
NONOMNUROMOPLOQMPPPSQNPPNRRORQMORTNOMQOSOPLOQRUNPNOJMNMQQNSRKOPPROMTROLRSPSQQQPNTQMKLRQRSLJTOMKOPQNKMKRTQLOQUOQQRLORRQLR
PSQPONMOSQPMNROQOQQSQMUOQLOOOTUSRJNONOOMMLMNRQORMNRPSMQSNORQMOPSLNLNRQRSRRPMTROQNPQSMQOKQQNRRLNNOSQRQQOPSRMPLRPRSOMMPMUL
RPPLPNRRPNQQLOOQPMPSQQMRSPSQOOPRSRNLJPQQRLKTNNQQPPPMRPRSRKMQQOOOMMPNRRLSRROOORRPROQMLSRPTNMSRMSNSROORTORQMOPOPNMRNQQPQOQ
TTRSMQOTSQRPJORRSPORRNNQQRRNQQQQSMKQRQNMRNQPQRNSOOQPPRQPQOPNMOROSNNMQOTQSSSRNRRQQMRQSOMONNSRPRPSTQOSMRNSUOQLJQQNUKQROMPM
QNRLSTSOSOPOTOMOOJPLQTLVROPOQPNMQRMOPOORPPOOQMOPPNPPPNQQPRQRROPQNPKMPPOOMQSTQRQQOPPSNMRTQNSPQORMPTROTRQRSMRSQRMPSRMSNOQO
QONPPPQSQQPPLQNMPOORNRPNQQNSQKTRNNQNNMQNPSPNQNQRQRQQOPPNSONMKQROSNQQRMRMPOTKQSRRPOOPTQNLNJPNPQLTOPMQPNPMQPQONSQNRRQQSNOR
SQRNSQQRRMNOQOOMKONRPPRRMTQORPQMPMNROPSRMQPSVNPPOSSROMTSRLTQOPPNLQOVOPQQRRNPPMQRROOOOROMNNPQPQSQONRRPOQRQOMOTNQLLSPPPOQR
PPTPSMPMRQONLQRSQPQTRNTQQQPMOSSUQNSRTORMMKORPNLRSRORPNNSTQNNMNMPSQKTQPRQPNQMNQRTPLOPROOOQMNPQSOULORQVLQQOOOQQSPSKRMNSQNP
RSONQLWPQKQQLMUQKSNWRLTLPOMQNMOORORNOQOMNOMQOOQTQPROSTUSSNNLTPPNLQPORPRRNOQRSOOMPMQPORPOOQSNTQUQRPOOQTWQQKRRNMPMLKNTQORO
QNMRLNRTROQQJNMLRNPSOSQSPROSSJMROMKLMNPMPUQLQORQOSQNQSOSROLOKSOOMNLQRPSPQOSOMJLLSKOPLMPOOQPPOONQQRPQMPPMQQSQPRPROPKQNNTP
ROQONSJORLORNQOKJPOMRRMQNQPPSQQSPNOQMPNPONMLPQQSRRNRONROPMPOMOSOQRMPQQPNOOORONQRQOOQLNRNQMPPPRRPOSPQTRMQPRMNLOOMPSPOOOPO
RPNOMSMQSQPOIMRMRLJLPQNNQQTMMPLJQOOOSNLLPONNRSNTSSMNOPOQQOPQPPNLNRPQPPQSPMPOPNNRQNRMMRNMSMNOQPOSUTOTLSQSTNRNJNOMWOKMTQTN
TRUOUUMQRNNOTNMKSQSNQTMTNOMSQNPNONQQMNROOLRRQOSTNQQORNSOSOMNQSOKQOPONONPOQSPPPPROQPPNOPTOQNMSQNQQQPPQTQOOORTQMLMQLNOQNNP
QRPQQNOQQPNRKQTPPNRPPNOLPRQOPQRSQPRORQNNRKQROROQQQPROOROQNQQLOQONONQONNOQRQSQOTQTNQORNNOPQSPRRNROQQQNPOQRRQNNRRQQQQRQOOO
QPRLNSTQQOPPRNNNPNNPQRMRNMPQUOPPPMPRMRTORPTQSOOPRRLMNMURPNTPKORPNQOSNPNOQRORMPNPRQQQLPPPOONTOMNNPQRPOPSQTNPOSPMMQKNORSMT
PSSQRNRRPQNQLQPSORNSSPLORQOMPJVTQQORJMQPNQPQQPSOQOMQQPMPSSQPOQMOQPMNOISOONRMPRUTPMPONNQPLOLPRRRRMPPNTLROOLMSLQSQNPSLSJPQ
RRRKNOWOSRRSMQTQLNQSOOTLRSMRMSNNSQQQJQRNPOSSQKNORORKSLPRRLMMINQLJKPNRQJSMNRPTNSPLNMTRMUTNPSLRRVNPUPKQLQMNRRRKURTLRQRNOSM
QTLSOSQSTSRKGVPLORLRMMVRTMVGQNGPVLPMKKMKNNPQSQJQPQWSSORTSRNMLRTVTQJWUNOQPRMKTSMWQIPVVNPLONQURQLSRSSNSQNLSVLMNRPUQSKUSPYL
RONSLMUVNFTRLNPRRPPTQSLUOOPRTPQQNLORORTQOPRPPRRMQSNQMMNOOMSPNROJNSRSOPPNLURRQPQTSRONISRPOQKRPLVRQQRKPNPOTJNRLOPLSKOSRRMQ
SQTOOQQSTTLLLOORSNKVQMSQNQONQPQUNKMQQRMMSPRRRSMUQRQRSRNPRQTOKRNQOPLPSOROOONNROSSQNRQSMTSNROSOPNROTOSOQSSORPOLQROPQOQMPRM
OSQOQNRORLSQQSLIQNSSOQPQORSPONORROPNLONSSOMRPOQMRPRPPQPQQKMPPORNSMORRSNRRTRQMROSSRNMKPORSNKUQNVPPPQOOQPRPJNPOPKKSNOPQSKT
PRSRSQPMSRQMLSRSRNKQOMRNPPNNRLPSQNRSOOSRORNQQSNPSRPULQPOSORMFPTOTOPRQMPMQRRLTUURSNQPVMKJQLRMQRLRQSQSOQOMQRSQLMOQPNLNRQQO
PQPLSSNTSMPRTOMMRPNORQORQSQRONQOPSPSLQQPNNPMQSQNPPSOONMPQMNPPRMPSNOOOPQQONMRKNTRPOROMONLQLNPMQMPQRRSQMOQRPOLRMNMMTRNPOQO
PSUQOQQQQQRNKPTRRQSUSLLQQQOKPPTRPLPUWNNLKMQSOOMQSRRRNONTTTNNIPPRQQMOSUPMSPPMPTQSPLNOTMOPVMNQRRLTOMORNPPNQSTQLOPOROQKOYTR
TRQQQTPMQLRNLOLLTNQQRQLNNMMTKNSOPPSNMQNLQONPLQNOQQQQTSNQRRNLUMMLLUSMQPQPQSURPORPSRRMNQSSSTMSTFRRSQQLOPRQQSRTVOOQMMRPQQMS
UPPOLQNPWWKLKTPMSULUQVVQSMSMQMKZNKLNKNLMULMLTVIWMMUPQOSROSKVTNYVQUTPSVNLOVNSRLOTNUQVLUSUYQOUOTRNTNSONQJNVURNSROTNTPSNFSV
RLPKPNRUOSMSUORSNMLLUSMSNRNRSLOPNKMUMLRQLNOISTWNORQSQLWJOQPPIRTSOPMRNNTLTRJSNPMOUNSJOVKIMOLTLMSWSKSGQRJPSOLKSJQJINNRWOMS
MMTMURRUOMPTONRTNRSMNKJMORMJPOORMVSRWRPOOSQTNPNNSTONOROPTSOKLTLOORMQNKNORLSKLNTPTMOMWMJKNJRMSSLSNPNQSOOSQLRRKOMNONKKQQNM
QPORRLQLRMNMNNUSPUOQQOOMOPKSNOQRPNQQONMJNMPQMSTUNPQSSRLPSQJKNMSLLTPMPMROPMQOQMQSOONMLQRQOPQNQNRTQRQQTOSSPPOOSMOLQTQPONNP
RSOORMQSPPMMOSMQROLNRMMQSPQMORNQOJOPSNOKLQQTPQNRSONOMROQSOROKQONQMJJNRONOQPRRNMLOROOPNOOQSQORRQSRRMROPOQQPNPMNQLQOQSQQTS
PPOOSSRQOOOJPMQKTOOQPRMQRPOPONMMROTPLRPNQNQNOQNPPOTMNMMQTPOORQNPRLMLQOMRSPPQQSNMRRNOKNSQROSQQNNLPQQNNSSQPORPQMNOOLQQPSOR
OSQTOQRQOOQRMOTORPPOVSSNTUSNRRQSSMSQPNNLSQSSPPRPPSNROMOOPNSPMQNNOOPROPMQRPQOQNNPTPLNUOQOONPLQNNOOQOOSNQORPOQMPQOOOSQPOOS
ROQLMLPPQPROLMQOQLPROPNRRQNRQRNMSSMNQROPNPNPSIQNSNPLMTSTONNQRMOOKLNQRQQQKQQRTLQMNLRTNNTRNOROSVTPQQPOOQRNQOPRKPOQTMOTMMPL
SULRJNPNRPPPLPTLPMRTNOQSSQTMOSMMRPLLWRNLQLQLRQLRJIULSNQTQUIUWLSVPUWMLDUINSKVQIWTJTPUDUQRMTQSMSVKUNNOMRKRVVNJMSKMQUORMAPS
PJRGOOSVPOOMGMPSILMLSSKUTO<MIQQRW[OKNYI<S?PTFSUUVMNPPJQZNLK<QGJCJPSRVQRTMS\TVOOML@QTLFWVR<MJ[KMFLTQLOVPBRQRZSZTUTLNMJTJP
KRNPTLRPLGSVMOSRMMNGTPMNSTQRQMRJSPQSQSUSMRRUNMSJSSLQNMOTTOOKQVSIOQRUOMVVSNNKNOMROSNKQJRKNNRRUQMTQRWQMPSSSTQMJQSUSPJYQMRO
PRONPQOVSJQSRNNINPSSRQLTPNTQSQMNTVPLNTMUQRISUMOOSMLLNSOWMGSUVMQPROPTRRKRNSSSNORQOLSQKPROPPMNUORNSTQNRSQMRQPRQQQLOPSNPOPQ
RTJQMOTROMMRKMUJSMVPRQWRMSONSQTNMRMJPQNIPMSPNPQNTRSRLQPQTTNMLNQSTMIUNNUPNRONRPMSPKMPMPLLPPROSTLTOQQROOOKRRUNMRPQSOKRSORO
RQONTPRTSMQRSORRPPPPQQMSSTOTLOQQSLSOIMSNVOMOVNTNSSTLSTOQTMORSOLJRNROMTMSMNQQONQMOMPQLLTORKSPNOTPKSMNQMTOOQQNQTMLPMROMOOO
STOULPQQRMSRKMSNTPQMSOTMPSSOUVSSSLNRSRMLRNPNOSORSRNRNPOSRSMOLNRORNMRPNONNRURLPRRQLPNTRONONROORNTSQQNPROOSPNMISQORMOQPNKM
ROMMKMQQOPQPWNNSOJRMRQKTRSOOQPNPQRROORRRNQORTOPPPPQLPRQRRMLPSQONPNPORONQMRSSTQPQNORSMNQRNPSOTQSNRRPMQPPQRLSSNORNQLPTOOQM
QRPPOOOSSPRRKORNSOPPRQMOQPTPQOURQMRPRPMOMIOORSLSRQSRROROQRRMMRSQROSTQNMPSQRJNRSQRMPRYPPNPJPQQOKSQTPRRONKTQSMMSPQPQLTQRMR
SMNKPSLSTLMQVMOOTPLRQQLSNPQNPOOQPRKTQNTQNOUOMQNOQRORKGRONRSOORSRSMQSOOOLQNRONOMRTTNOLPQRQPRPOLRLRNNJRSRTNLNRMMNOLJNOSQKR
LTSQRLRLNNPTLNRPNQMRSSRPTQRONMMLRLSQNOQNQQQOPNRMROOQMNNQTTQOGRLMPQLTPTMMQNQTPMLTQNKPRMOLOSMMSNPSPPQOSNPSSPMNOSSRNOTPNLKM
ROPLOKQSPUQMTOSPSNRRQNMRTRKNMRQQSSNNRRRNTMRRLJMNSNPGMMRQRTQMWRNMPIRSQSKTMQNRQMRSOLQRKPRNOOOKRPOQQRRMQRNKQMONQPPLRQRRNQQN
NQNRNPQRQOPQJNQNROOLOQRSRQOQPNSQPMNOTQLLSLPOQQNPPNOMNQOMROLMONKNSNJORORTSPOTMMQQLJOMQNNMMOOOQQORPQOMRMOSRQOPLSNPPNMQRORO
TQQPNSPRQLNORMQONRPQRPQRONQQRPQQOQQOLRMQNOOMSNPPRROQRMRQONNOQNSMRPORRNPPPPSONNRSQSMPMQQRSPOPMMSQSRPNMSRPNLOKQOPMTOROOQNQ
RPORNQQQRNRRJOPOTNNQPQPPQPSQNMQMPLNNRPNLOOQOOSNTRPNMOOOTRQMQNORMQOOQROSORSQMMNRQNLONRQQLSPPRQRORRRNRNOMPQMSSKOTMMNSMQOQN
OQRMNSOMSQMOQRNMSLNOQQRPOPOTOPPOQNPRGMQNTLNRNPNNOTQRPRQPQMNMRPNNPNPONROQNPOPRMPNQPRNKPONOMRPNPQPPOPTOONQRPONKOOMQSOOQQPR
QPNSOPPPQPRORROOMPQQQMSORPPQSUQQOPPNSNNNNNQOROPQPROSOORRPNQQLQQNOPOMUNSNRQRNSQSQROOQRPOKTMQPOPNQOPNQOPQQPNPQJORLQMPQPQOO
OTQNPPNPTMLMTNPKNTQNPOQNQNQOTNPMROOQMQSQNOQOSORSRQNMSMRQQOQQKMQNUOOSQPQPSRMRMPOOSSPOOQPOPORSMLOQOMSMOTSRQPQMUOSOMRQORQMS
SPQRORPNSPNNMQPORPMNQRRRQNSROPLOOOPNSMMPLNRQQRNSOQQPOOQRRSPOMOQOSNRPRPOKPRNMOPSQNOOOURMLTMOPPPNQKLNNROSNPOQSLNLPQPKMQSTP
RROUMMQQOKORLOMQMTPSQQSOPTPPQOMMRPSNMRLPONMTORVTQNSPLTMOSRNQNLPNORNMOOOQSSRSOOPPRPSNLROPQMMRRMRPRORMORPQPMNPRNMMROQNQOLS
OSQNQPOMQRNNMRMPOPOQSOURQLPNMSOQNONPSMNLNOONOOPQQRQRMQRRQNOSJNPPRNKNPPRORTSQPROPRKNPRRKJRSQONRPRPQOQPOROPNOOMPQNRNRQQPTO
RRPQOOMPPQPMRLRMQSRQOPQOTSRQMPPPSQRNLRNRSMLQPNTNPOSPOUMQQNNQTNMLROPORRLRORQOOROSSRMONPRQRLOPRNPMRQPMORRRNLQOQOOPTOPSRROR
TNSOQQORRSMOMQRRQNPNSQNQQRQMNNOSMPNQRORPSOPOOQMSNSNRNQQOSQQQRSPNTOQTNMQRSPSLNPNPQOMMUNQPMOSRPTQSRTSQMQQMSROLLRSPRMQSQMOM
ORPMQPQSRMOQUMMPOLPNQQLSORQNRPOORSOPMPOPOONORQPNNNOOQQOSRNPQROONRNOROPORNKPQNPQNOONQLQPOOPSMRPSRTOOOSNNOORNNPPRQONONQMMN
RRPRPOOORQPQNORQSPTQRMROONRMOTRQQNNOSOQQOKNPOSNRPSRQNNQQRSQONOORQPOQPQTQOPOMOQPPOOOPRONMRMPPOOQRPNNRQOQLRRQONRPMPPLRNPPO
RPOSPNNRPNQQSONMMQQRQQNQPPOLPQONROROLPPOONOQPOMNQOONLQPPSRNNRNPQMONOPOOPSQQOOOQPRRQOOSSPONQSRLQRSOSKNNQSSQNOSQOQQLQNSOMS
NQQMOOOTQPSONSOQLPROORRQNNPRMOTORPPNQRNMSOPPONSOORROROQQQPPQLORRQLONSMRNQSTPNNRPOMQOQPQQSQNRQQPRRQONNSOOTRQNLONOQONPNRSN
MNOPKLONOMMNPONMQQNMRSNSQRRQMQMJRQPRNQMQOOOSQNSPNOQMNSORQMLOQONRLLQQQQNPSUQWMRQPSMURKNSNUKNMPOUMRTUQVPTQUNNNUROJRQQMPTPS
OOMTLPSOONRRJLSLSNNRNRMPNTORRNPOQLMMSQNNMRSNOQOOSRNQOOMRSOORKMQMRMPONRRNNRTQLNNLRMMMOPNNUQMNQRQTQORSNQPORROQLPQQOQSOMMPN
ONSLRORQQRNOSOOMOPPRRPNQQSQQPROMRRQPKOPRSPORONMMQQRNKLNQQLORTNMLMMQNORMQPQQQOLQQQRMNNMRQSNNONMPLNRONRNRQNPOPSOMLQLORNQOQ
OPOQPQPOQONOMNQPRNQNMOUNQQMRNLOOMORNKPOOLQQQQROOQRNRNRQSQQQOKRQPQPOQNORMOQPMNLRQNMNNPNMOPOPORNNQRSROMPOORQQPMORQRONRSORQ
NQRMMMNOOMLRSPMORMMNPQNRPOSPQPQRRQMNLNQQULMTNLPLSSNQRSSQNJSNROROQPPQORMPTVIVBQZNZA[WRSKHIJ[JTIOEKRXLY[KVVMKNTA^bSEJEG]E\
LMREUKXMKUD\PMQNQ^FKUSCFYXLXF?KFNMVZJEEGOFJXYQVSSSJTKWKQYTSDRJBIV_GUULMFKNMNTSNTSPNURWQNOJMKQ[J[FKLGT<SJGRM\OLTMLdOUQMGL
[YKSE@QGKLWYKHIILSH\MGSKTULRT[MLUSOMTACL]bJYUNLMINNMQURNSMJWRCWSNLKKSVMWIJOEQJSMHQNZNGOOHbLWULIRUVKPC?QKLMSVKEJJLQGY:HTH
VNPNSRNJVTIOVPES]KLUTQNNFIKMNTROLOJUPJZTMPQJTVMTPKSEOLKJJRIXNFLPHQLRLOKZFUJSCBMKJPTVMXHGJNJTUISJTLSRMHJLXUGOWVJT>QQNNTSH
MHKLOUPTJQMROLWRQRKFOXPQNKUIPJEIQSHRNPUREOSKMQMVVSLQEEOLISRRMUHMOQFROKWISKHSYTHTWUJMYQSWESWHKWTHSJLRXWOXJYSQSUWRRTDNOVTS
PKYLORGSZIKQNY[R<MVFLVQKZWMXTIMKIWNMQVMSST@MRLYS_]ba[Y=^\_^<;_E^V];]Q?cd_:a>bi\f\<JWbO]I]@D7XE5_hfJaSbV_eJcXW[YJ[IXH<N\\
RXfSa?[WfL\D]YWN\ZV[daUfLO8N5O^[HWS/NVf4GN5>P;QHWcL[RD[XQIcNNA-J[/VZYGXMilVq3[C#fLn4Bd:I>U;0iFnhb6mArk#knM7bi.1>#5N;ch@h
MORMY[ONSOVVNVUR8OSRQQMXYWMSHHPLOPVSNTOJNPIXaJSMNQQNWSLRMPUTMWUO@QRMPNOWZXNSJKPLPOSNNUMJRQHU^EQMMPOMPFRQIQRQRSSOFPPRPPOS
ZTNRKJNNORRQORIMONIRYCRMLPOOMFVQGQQNOMTNIOORPOQRWQPQMKQOPOTQQPKMPNLOUCQMJOMOJFYOFQNNOMRMMRLRRPOQWNNRMKOPPPVQQLKNRMTOQDOL
INMNHH\NEOMMPNQLQOLQSNPOVQLRLKNPNPZSQJKOOL\OOCPKPLNIOWKLRRJWQXUTDSNTPNJJXQJQKGMMKVKSMTPMLODRYIVSOIOJMWOLTRIVRVTSFSNTRSMJ
YUMOJKNLLQNQNPNPQRGTVLSQRKNKMOLLWSJURRRRHRRSTRMKPQLRHLOOJOJPNSQKSQLOUSTMOKOKRKMMXQLOUMQQJQQTRTKLQOJSGKNPKOHRMPSNNPLOPZTN
RMQHTLOLVQIRTNMQQSRUNTKQQOKQGGLOJPMTOSOSPQNNKWSSTMRISITM[QHRQJKSYSTPLTMLQMKQKLMOINRTPTMPORQLL\PTSLOJMQPMTSJVSTSRHSROMQKM
WRKPJMNMKVIQMUNQMQDVSLTURJOLMPPNSSJRQWTSKSNSTRKLXSLPIIMMKSKRMQONQQDPNPTPRJPKMRIMXRKSRRRQKRQNRRKKSRLPHMPNKPMROORJRPFPPTSM
OLPIRTKKXQJUSSRRIQRTRSKLSPKSGIOOKPHROPQOORJORWTRPKQHTKNLVQISSRMRKRRVNSLLTSKPGFLPIOLTNSNRPORMRVTRRLPIPKTLZQHTTKNTTSQSNSLK
NKJSKKMOJPQTOUPNNRTLU[RSSLOGLLQPXQJTSSURMSRONQLJSPLOIILMLUKSOSRNMRFOPKTUSLPILKUMUQLUQQRSHQQQRTKKVMNQHKNNKSRQLMOKQRHPRNRQ
RIOKMPMKUSIRNTRSKSQRRSLJTRLOIJMNJQIRMQQOPOHSMSSNQLOJTTJKVRJTTSQRKRQTQSKKUTKPGIMOJPIRMSPMNQHMRVTONLQJQNNLURITSTOSIRQUPSKN
VRJRHGMNIPLRNTLTOPLQRXSSRKPISQOL[QIUTLNSSRRSNRLKMKLRJLNNKPOTOTRMPRSMUZSSTMPKMMMNXRKSQNQSIQNNOQLKRNKSHKOMKUSQMSORORFOOTTQ
SJOJNMTOTRKSPRSSGRNLOSILUNKOIKMNJQLRNRQMORKMOPTUQKOKNLSLTRITSUSRJSRROQKLUSKQIMLMJNKRNTNLPSHSORSPOKOJQLMKVRITSRQSGRRUQSJM
TQLQGHNOIOISOQOKMPGQOVTQOKPISPOKWQHSSUORNSPURTKKUTKQHHMOJRMSNQNSPOKNRVTPSLQHSSMLZPIUTMPTRSSSNSLJQLKRIJMOJQMSNTRONQQNVZSS
RLNHLKMNVSISUQQTIPSQORKJWPLRJJMLMTLTNSSLLTKNTWQRNLNLRKQLTSISRQTRISMRNSKKTQKSHLNNKTMRORNSMRKNSRSSRKPIOOULSQKTRRQSJRQRPRLK
XOJPKKMNHQJRORMMNPJNPSSQPJOJTMMLWRHTSSSRGRPTPSKLWTKOIILOIOJSNOQLQOINMWTOPLPIQLKLWRITSTQRMSQUQSKKUQKQGGNPJQPSNSMOOPJRPUTQ
SKPIQTOL[QJUSPNSQRSSOSKKKNJRGJNOJPLSNUPQORMOVYSSPJPKMLKLVQKSQNMSHRRRQPJJOMKOIJLMIUOQOSONLUPRQRTTRJNKNQQMSQJSTNORFRPOOSIK
UPKQIINNIRMQPQQMQOPMSRSNSKPINOWLURLTTQPRKSQSNRJKURLQHIMMGOISNPOONNIQORSSQLPJTKNKUQHSRRSRHRPSOSKLXSKQIILPIQKQMOQKQNGSRXTO
PKPIRMMKXRHSRTQRJSRUQSKLTRKPJIMNJPNSNSMOPQIOOVTQRLOHPTMMZQIVSTPSSSQTPSLJQNKSGIOOKQLSNUQQNRNMVYSSXRRQYKWQVNQSTYPSDSTILQMO
URTNQTQMUUTOQSTWPURQQLQVOQOPLSORIQQNOSQNPNNOPQPQKOPQPSOQPPLPPPQNPOTSNNPRMXQ[NQSWEN[JKLOLWLNJQLXXJOXN\[VSZOVLSLRSSOXRLEKM
=HXLXH[NCLJe^L^\OX]V\CVCObE_REJXVgKZO]Z\^[N]EVX?L<XNGNOX]bFUYUDUFFF5GCe_REXZZBGYEh@Y:TZ[D[L>VPXFZIXURSEQMUTHURYVJUXAVLLP
XLRKUXNRLEVUTTTZVONSNNLJXTQOVNXRTOTSPWPOCQTLLRMRXTTNOTQNTRVMPRTYOUTTNKROMPQPNQVOHPNPNTQOLPOOROONTRMMQTQRORLOQQQPPMWSLMNN
MNOOKSWRGROMLPTOVQNQTOQROSPNQRPRNOOOOMLRRMWSHOPJPQJQOLRRCDOXTP_NER[C^JUKZXQJRTNEVQQKLVR]VER[HUN?FG[RHKT\Y\QRLHWZLLTEIA^a
VIV9YKOUKYAXAUYXUETGRU>JXMLJQNINRQTMUQTOHRULOONRVNTHSUTQMKPMSOUKNMOTNQNLTSRQOT]RRPSSLZPPFRSKRRNSVXTSROQNSMTMMORWPT[SKKQN
OOOQLTVMIQPPNVONJOPNMOOMSVOPOROPRPHPPOONMQVOLKPONMOPJTUOLPOONOOOSOPMPOQONPNRRROPNMJQPLMQNNUOKTOKVKRKZNJVFHLNVQ\PDTNJ]NOL
ZVOKPRTHKDVNXOTUUFK^LUJCGHKNEIOZ[WTKRGRJRRYHPFZ]UFR;N]NNJV?IQVXRLEKITYEWTNNMLLMMSRSNUOUOISUPPNQRVLNGQVQPLTURUUPJRTRUOUMQ
RQOPRSYRQOSROTPOFOSLQOOTNVSLPRRNSKWOLMRJNS\TLJRNQQQPMSWQIQOOPTPPJOPONRQOWVOOOOQQPPJOPQMOOPVOLHPQOPNOKTPQMOQPQSSQROPPSQOQ
SPMPQPPRNRLQRNQSQNXOMRQMQLOLNONQJQTPNOUNFKNHUVPOVUTUQLKORJTLLKRNRRRVLQRDIH]POLPVY\OKTN\YVNUHWKUUQNNARURZNQCXQXTNVKKRPWGX
RJRMTLTKTMTLPLJNPPLJQMSTXLRQSTOMLUJMLPJNORLLROQTOSPVMSXRROOTMUOPKQQMUPMPSVRQONRRQNOPOJRIQQ[ROKTMQPPONWWQJQONPSRPJQPPMOPO
VVPMQOPQNNKOORPQOQSPMHORQQQOKOWOMPOPRQROOQPROORNUOOOQNPQNOMPQQOQONXOKQPNPLUNRPNNKNTOOJRUHQJNRRRNVRTTTLKKRFRRJQONNRNVNRQF
GLUQNHRVUVLINTXNRLRLPKTNPQLCQONRONCNIRONKWNTPROWTKSNNJSNSRSMQNPPPPUQONRSSRSLRRMOMVROPRNNRLOIQNNRRMOQPMWQQPQRMOQQIQTQSPOS
TSSOSSQQRMVNQMOMQSYSMRSOPQNQOUVMJQQNOSOOIOQMMQQRXVQLRPNPQQLQQRNOOPRPLGPNQOOOKOVNMOOPPRROOQQQPNQNVPPOPRNPOPLQOORNOOVNKLRM
UNOLROKONTQNOLLPJPLNPONRXQRUQKNOQLOLOLOJKRKTRQQFHUVTRJUUTTLFOUWLTQRHRTVJNRNHRTOTQNHNQTJJUQRVNQP[QMMRNJTPRNSMOUUKMRUVRQRS
RROJNTNPRRULNPLLPQQLRRNTSOOSSJYQQOQPLQPSGQQPOOQQPUPOQROQPLUNONQLOQYTQOSPPQPNOXWPKQOMQQPQIPQPNQPPXWQMPOOPQPLQPSOORPRRMHPO
QQOOKPWNNQNPPRROQPPPPQRNWSOPQOPPOPOQQQQQQOVPKMPNPQPNVNNRLRRQJKORKQNPRQNTVRUORRTQTLRORNTJORLRNRNHKQWPQQQOTVJJTTUPUJTHRKNH
LONGNNLRPTLQRURNLTQJLNOXSOOSMHPPSPNLROTQJOROOLRSPNPLORLOMORPQSLISMQSRTLUOPQRNIXRQQRTOQNRRPOPRQNRSXQOQQPRSPUONLUHOO\NOPRO
PPPNQYUQMONNMQOQJPQQNOOSXUQNRMQOQOKRNRQNPOOPLIOPQOQMMQXONPMNQQQOOPNPOPQRWRPOQONOOQQQPQPRPOTNIMOOPOPQVNNTNONQLJQRNONNOONR
TQTRTQTPQNTPQPRJPRNTNUOHKRWTTTNRRRPJNUXRTQTHRNQLLPNFTUQUQNRRPRTRTRKNNKOVTRNSOFQNTPNLMQNQMQSRNPRSOPRKQUOONPTNSRLKMMTOSRPS
ROPRLK\OTOOQOPSOJPQOSQNSUTPNRUQSSSVONRRTPSWSNOPSPPONQXTOMOPNMPNNJQNRLQOSZURPPPOPQNOQOQOMNPQNNJPPQPPOLSVOPOONOTRPLPORPQQR
XPQOQOOOQPOPPPQOOQONKKQQPPRNTNNQQRNNOKNQLPLNQRPPRRRTQRRQPNTQTPNJRONURRQKLTPTRVNRQQNLRTVOTRRIRQPJHRNHPRORRNRRNRPRNONLNJOU
QPOQJHNLRPRRNOMQPQRPONQOSNPMSUOPOQSOPRSNONXMQSNVTROQSI[PPPQSPRPOKQPQLQNRRUQPRQQPQMSPPRMNOPXSMOQOPOPNRYOONQNOOONQJOQQOPPP
YTRQQOPPQNNROROPNPNNOKQOQOQONSSOQPNOQTQRLQQSPOPQXPOOPLQQPOPROQOOQRNNKKOPNNRORNOROOPOPKLRKNLNORONTRPURQRRPOURPOQLRUQTPRRK
NNONRWJRRTJNNTVRUNOIPOPKKONHNPRRQTVQNRTRORKKOINWTOQRLGSOTSMOPORPROQPQQPMQNQNPSNPOPWOQRLKQMTMQQOTNROQNLWPSQQSNONRLPPQMQOP
TVSNQNQQQQTQOMTJPQ\QPMNQQOPNRYMOPOMPRMPQHNPSOQQRXSQRQPNPNNOPOSNRQOKNRLQPRPOPQQQPQOMORSRQNPPSPOPOXQQQRMOPNOPQQRNOQQJMKJPQ
NNRNVORQONRNRNLPJPNLORPUTQPRRLQPQNVONOQLPRQVPORLKRRTTWJNORNNKQUQVRLNPNTIHONGPRRQUOWRORNNNQLNLKNVQQPSLISPTNNNRQORMOSTNQPR
OOQQSSOSQRUPNSOLOPWMSOPTOPPQJKZRRPQRNOSNLPOPOOOQURRORPPPRNYPNORMOR[PLOPSPOROTYJNPOLPRMRQGNPSSORQYSRTSPPPNNSROSMMOOIOTJQP
SOPOPNMMRPKOSRSPKPNTSPQRYQQRSMNPNOQQQRLOPNHMMHORNNRNXNRRNORPRQNTFQRJOQOUVRPRRNUPRRXQNPRONURVRLRJLTVTXYPQNTJJJPTRYOOTRORH
HOOGOTPQUQZRTTKNONVLGJLWROPTLDXRTPLOMOMQMOSQPQSOOPSQTVRRQRYOOQOHQT\MRRPTEGXFS?[aCSCI\UTWAJJL\UDR[VEYCd]LEZ]TGOA?]S]VIAUI
JFEY=WWU^JKLWb\XVBZSJZW=O]YB\8_^?E\YWAJY^[RPY^HZHSGE\?^FZ_FHANdURZE[VG_^@HXWB[<faDC^ZSALY_]Z^YGEYFIFD];XPR^JEEYe[Y[EYXE[
^<DYZB]8c_>CaYX?G[b\XS[XI[GTFC^;_IY^GC>RfSU^IZ[Dac<FSWB^<ga@BbZY?R[g_[\[EG\EIFA^;WKT_JA?ZfWZ^HX\C]d;ATYA\8e_<AbW^=I]ba\O
^QI_FSEBa;^IXbG?;WhMWaN9_Caf;@MWA_;ha=@bX_<X\ac]YZFI_DIF@^:WIScJ=<[eM\bKd_B^f:?NYA]8gc;@bVc<T]ac^S\LJaEPDAd;[KVdG;9[cHZb
S2aFae;=KXB_:jc<>bWd;[\\c]UZGJaEJE@b<VJReI9:\aH\bMn_E^f;>LY@]8gd:>aUg<X]]c_R[IKaELD@l=WKThG69^ZG\^R.]Lbb=?KX?\<jg:;ZUd>_
\Vh_RVFL^EJD?c=ULRhG49_YF\fPq_L]b=@JY?[;ig9<\Ti?][XfaPYGM]FGbL]fb]_^]]YKBOGSEKLERGGHPMOHKFLJLRMSJJHQHENGCFKGGJBDBQCNMRKE
LKHKCNERGQMCHFJLHPNNFKJFFERVNHERHFFMSNLGRKLH]NNSFbcbaGFAIIEDDC@BC?@??@AHGSSODHK\^VYXROHFDFEPU^SNHMEBDGR[[RLOKPFHB@CY[NPQ
Nd\ZEL?AWdXOKAC=Cd]URA<A<TH]H[KSKFFTJHSZUGEVFKRYQNKFMMJHTNCJTNREGLCOBHBGMFLGBLEQANCFMDLFBHDUPUFJLGHRODLHDEMJFQRTJJUQNLEH
MLUDE=A=OYaEDD@?DfcEFFAHMUSDAEBCDCDCGIGONDDGHIEBCCDRDGGGHUWOSRWba_ebcejlnonPPPPPMONOMKDMOMINENJURD?HACBGAGNQHJCQ]]\][Wbh
hhfPPPPPNPRNNKDNNUHEDKCCIB<EIHC?>HIEDCAU^\\[Wbfghihra]WHPWMr]VMGGVNjcXJIQKNj\]RHJNJs][^XcSNfea][UYKY^]]_OW[W]][UUYW[[]^]
]^][\\VOK]\]\\XXXXRPh_a_][XRNMEcH_jj_cc__bDXNIHGLFEKNTWJMJJFLLHJCWKSE_SJQJSNFUKIDLGERUDUCTFDXBVTKBUHLCSNHNBNGHHGIDIWJRSC
LIIHYNQLMOCJFBFTIJRHfefiIEDaNJLEDDFDJDEFC>=?\^adcbUUTMQNRUVZ[\DFLFKGNLUM\XFMIRJJJNZDOUg^[G\NBR_Z[UY]@X]VQIEE>KZORQUUYBXR
HXY[LZLGKIEJJNNITJJLWCUBMKNHEVUHOWHM[UNLQJMQODANBFV]HHQNRFPNKMI[FNFDGGLKDTGJLEKEINZZOENNGUTNYJEB<B==;=VOBGDLHJ^RRaahlnTV
[]baGJX[[]DJRSZ]HUNXM\C@C>EN>=DF?FACC@ECKFECES@QURRZFP[_[]RVNY[ZMNVGRYCHMGCOCEEBJEXH?;:A[FEE?EMZXZacRUHX\aOJNR[^DFLMPYB@
CEHND??EEKD@CEDECDJBEH@F[XOVTYBOPR[ZYY@MNKVQQYEJNNXNSUFQOULSPFRMLMMTUMZSUSMNa[QXTUYUTRBCDGNRTZ[[^aMNBKMLLNSNRGB=DGJLMRTY
Y[eN]if]^a]]_GEBSHDNORHDDJFKNTJNN\Z]UMFPF\AQNJDFHFNDQEJVRTNGKFLHGRVLDG?JFFQJGRFGDBQESRXKFJEGDHXEGBMLSNNCFHDFEJF_acaEA?FC
DACCDCCCCACHEEEUUMLDB_][YUMKDEEBBN\]VHJGBBDAGVQ[XJFBLCCCGG\CNBNb\R?ED@ZbULH@A;KaZLAA><C\SQLVDZ@JFHNGVJTHNENDJMBRLCREDVBG
YJRDENTMDJ[FFJGCLHNDFMFBFBFLFO@JF[TVCFNGNNRXCG?GJCNF\EVUNEEKCHR]OC?DHDMYOD@DFJILJD@@CDXVJCDCBBCIBEDIHGECDHGIEEIJJJPUQRKQ
V[ab]^egiigXfjlkiOPNNESHKIICOOGCW>9NHCK>@RGHCIDJ]S[URW\][]X]]bcbcGNRHCJGDIH@AW@PIGAGDABDAGJIDGESRKHJHS[WWYY[bccceqf^XW[H
Iqea_KSRMlh[YRRNHb]VQVCCGhPRGG\]Ve]]^\]^QS]\\^\V]^]\\^WUXefeecb_^\[WXPQ_b]_][[QXDWa]]][XSKMKDcB_kk_bc__bCEBHJRCNDUNGNKGP
IBNLEDGUDTFVSNWJKFIDALBJQGESDOI]GEWKKMLEZKRRJUMZLYJJEEQKJPNHGTFRMHUFXENEFRMLDI[IDJigefJJCaRPNLHFKGC@AC@<BA__bfebVRRINRQT
Y\__JCKLKNJIRX^[ILFKGDGMSTaQja_L]RFY_]RRZ[AW]QROQJ<U]NPRZKZOLHRZVHMIXLGMNFRLJKLNKN[CRDMTGLCQYKVOYTJG[IDJWDQE@NKQJFVOBML@
ZHJZGSINHRKIVROHMRG[JTQVIRMMNGWSELJ[JA=@?><<DC?CHBBJLHJZZ]^hOY\^abGNUY[^CJRR[^EMKUSYD=CAJLA?AHCFG?C@=DDB=@DE[TYYM^RYYTY^
RSEQV]QGFKMTKEBBEQEBCC@FR?F>ABRJDED>EQQRZ_POURY]KJHUV\EDGMQVEAGFJNC=BDFGB?CEGEYLAAAHCDPUPTU]CCQVXKN^CJXSTMU\@LJQRJUYGGSJ
EFNMGJRHUMSRSNRNNRZORNRUURTU@AAEJNTZ\\abQFAGHLTRSVNVA?EEHJLQRXVYg]bnkbeebbdJQCRTUNEUNRSOSPENHOOZ_\GUTXEHKRLFEGSAVDFKXKRS
KRG>EFEJAHCGDFG@TJF\PJJKXGNLKJXVHRQGVKNLJLLDDFOKJTSHRcbcaC@=GECAA@A>>A>CHVYYSMRSLG@a^\[XNLCHD@Aa_[YLHDDEA?AZRSJTFFMJFBCD
]@PAHd[RLEB@EbXJGB>BEcYQGC;=C]R[CSDVNJNJKRXJVGLCPCFNDRBDLDJEKKJTJPDRGJDXVLHFGFEEYL[SKGOCSCAFFEJRURBTXEFDEMDHGLUQP@RFVK]J
MXLHVY]CDEABQUNCBD>DE[\AEAAQEGLCDA@ADIIMGGGHOKKNKMMNNPOVUZ\ZXU_bbb][ddddcRcggedOJOHMDEOHOG?EUGN>?FGIXFCESNWRJNURXXS\_]a_
[J\bbcaDJMH?>CSND@E?IREICHGJHGFNQMHGHKJKJKKOUVXWZ\ddddemgaVXNKGpg]UXQOHjcX[RRQId[SPGKOGiNJFSNNE]___U[RS[_\\W\PYY[ZZXZXZe
hgedda]ZXXINWaa]_]ZWSNIOZ__]\ZWSNKFc;doodiiddfFHGINLASPXJG[BJHFFRFEDEKIUDaYITEREOHEOCQPXFIESM]HFHEUKXB[JNNTTHWIXULLFDFJG
KRHXGYONXIXDGSLRHHFVSIIKjgegKECbXSQHKHIIEDCCCB;=^cdffgLUTMKLRS]]_cCFHILKKOUQ\]JGGKGKITRSWXla]I\KJ[^ZYOOXDZZVQKHJ>RXXOMNS
[OWIFIZJLEVLAUULPLRLGHZWMDP>ENFUIZFLHSV[KHWTZRTCUFCVDNNV@LHQM?WCYSMTN^WZFGRJQKIBGYINNTUSN]OMSYJUKRF<;=?ABAR<@BDIKK\KKUX^
bcTZ[_bbFKRRY]FLMQW\ECJOOYCBCFIUACCGISFB>AFJDA@GAIKOONY_ZSR[[[[^TVW\RRNUMWEGDMLSF@?ADIA?CAAIJCGD=ENSQS]^TTMY\]SORUZ\EGKK
RTFJGJINEEDIGJC@CBFEJCACJCCANNVZV]DCPNVVV]BRLSUTS[AFLKYRVYGIJJJNVLLJNLJJNNNNKONOVQTORPSPPV>AAEJNUW\]_aLD@BIJMRQSURBABEIJ
KOQW[]kQfpmfhiffhHREMYHXHYULSQRQHTCQF^cYGZM\FHGJDJGHGFEBBB\]UTHXMC@EJHKLKNCJFCDVE[XLUFSBUMJHQKFFRJSHURZTVEGJNGXRQCHd_cbC
@<GECA?>>=BDFHLOWWRKNRPKBa^][UPJBCC@C^_^TLFFFCD@>UUURGHEEGHJCC]>L?Gc\RKFBCEaZRGD?@Fb[NKB=>B]SKHPHNNFQHHENNT@RJN@BNGDHATN
HGGCHSSYT[LYANHLJHG=@AZNRBMGNETHS@NBNRKNH\KAKRVEVOBKRUMDJGRO[HS[SKYY\ABCCFHORB>?AHLERBDBGGHRJB@@BBDLIGGGIHPNINLQSSPORLZY
ZYWS^]\Z[Zcacb^NdfhhfMRNJHPFTFED?IFIRL?IEMHGCTNVNOHTXXWVOR[\][XMabfbaDCRXD@MHPLCCJQMG@DHRLMGERSOMLIHRRORNRTYXXYZccbcenaW
TTOIHme]XXQNIicYXRRJMf^XWMIFLfRSMLRRW^]]\YZS[][[YZTVRbZZWXWVVghggdb^[XVVNM]caaa][YWPITba^]\ZYWRPIf>hsshllhhiIFFKDNCQRUWI
]@EJCIFGHJKYGZ@X^JXFQKLFCL?LLKJRE]DaJGWCZKMEZKUMI_B_I_GORFKHFGHGP_@[TOZUYFIOETDI@]XKU@niegND@bZWTPKDEMKFFB??=<befgeeVRRK
RLNV\^abHGILMIJNUZ\YSRQRUINNSINNn^bKbIIY]^\WWRBUZ[TRNG<LZ[UTWRYOWLQQNOR@KLNTYGYN[P\KRESC\>>IHXZNLVXL\^TXNL\IV@UG;]>S@TBR
BYY;eFYJVTM\L[NJUSNDXDLNEMKTSUTTSIVYEaNSJ@<;;@@FQ?<=@FDMVBA@HMS\V[^cefFMTW[^HFLTZ^BEJNV[>@EHSW@>ADHT>>@AES<<;=>HLZV[VbRZ
[XX\NTQUTZNLKPRUEFIIJSFIDKHLJHDLEFHB@FBDTZ\[[cXVUT[\SMNQW[JLKQUVHEJHINFBEDHKFAFHFFFBEADDHENQTTSZEKOMOVX[AJPNRUSZEJIRJWVX
EJNLOSKSFJMNMNUNLLMMORKOVMNLNMRR=>?DHLUZ^acdFKEEJJMRUWZXAADEHIKQUX[[s?jqnjjkjjiGOLYYTbC]VFSKXHOLEZF^f[N^D\?JG@RUCHPB?CU?
[cRYS_CUA>BHMNLOB@D_CYEYUYR>X@HG>SXLEQEDRFTRZUZFGFGLYRVBLkbab@>9EC@@>=<?CHJLLJLSUKMRNKDcc]\TUGBACA@_caYMHCBBA?@ZVORGJGKG
GHHD]>QEL_ZXMIMD?^XUNGDC@^ZUMECCAZHKEM@FJAQFUGLDJFZDZ=?KHKUAXRRXDNN\L[Yd@bAFKECCN.A=fLZMJCTTSNH>TFUFLYEbZO[KPDLQEYZXXG^N
EN^NXMEGYR]BBEEEBQ^A@<:=EX]A>@FJGNTCCDCDEKJJFFJNLNJJJVRTQNPVVUTRTZ[[ZZY[^^]\][ddeddGEEECFCENJECUNJJGBNJLJJDJRRKNGPVVUUJV
[\[[VZaaab]CGGJDCGJRLFCJKOKEEJKNKKGLONPLNJRTRQQPVYVYZV]^]]af][UUQJKhd[VTNJJj_[YQLJJdZZOKOLJeVVVPTRR^]\ZYUNK[YYYZYYVZVVUV
TTQeeeeb_\ZVQKJPab^]]\ZVURE]^]][[ZYVRRJn?kvvkoqkkmO@ISCI<XNO^JfGJFKHAEOKE\A^AX\Ae@\NEB@HCECHGXNbGbJFAC^EJEWFJLkaB_R_EJOI
LK@BDGFi?aHTYM^GFNHSAN;gYQSFshfeG@<[QMKHIFEOIGEDCA>>^bbefdWNRHIFOU]abiJQLJLIOMU[^ZVWSQSJMMONTPnZ_JaJKWYZ[[WRCQWYXXRK@OUX
ZUUUWRSROKTFKCILMOUWMK^PKOVE^Ed<@\<XFVW[\Rbb[bUFTBP=^FBg8REZBQKZK:eBLVYNS]LbUGWFFDXDTS=NUGVIZWTIWS@WIGP???=;?CE?<===CIRE
A?ACHXY]_bfgHTUZ\^EKRV[^CEJTZ[AAFKTZ?@CGNV<@ABGO;;<ADLLZRY\_RQOUZ\KPNUTVLNTQUVJJHLPTLHKNNJFFDGFHFCFDFDJUYYX]UUVVZ\ONQXY[
LHLRUYFGHKLUHGFGKPECFFGKDCCDEFFOTRVUYYFJNRNTUXFGKTUVUYGLLLRRUVFKLGKKNQJKKKNUUTFKNJONRUQLORQORU?@@DHNUZ^aefKG?DKKQRUXZXCD
CEGHKNUYZ[xHnonnlmnnlDYFXZ[]EYNHTN]?YHC\BVhb@Y@X=ENF[]GNJABRZCN[M[J[DX>D?ODVXBLA>mRJGK\S[?XC@HCYXNFNDCXAVC[Z\FCHFRSNVFNp
cbd<;6>B>@=BABEGFIILLLLJLNPPL^f_cUSDG;B?DZX]RTJJEKFBE_YMMFJNMNLKHE_CPMPYYVTOIFGYUNLKGGHYTOPNKIIYHRNLAAKCZLCGJTGFgGb>AAMS
MJ_SRCHCKZRaUk=lDGJFRHK0>GcK_ASJGOThY?YBJMEKEYNQMCAHRULVLCMH_CCRcTNRGHGFYHCLHOGLDAAIEGCOCCACDAIFGDCCDEIONLJIORNQJLUTTRNR
TURTOQVUVVRUWZZZYV\Y]]][aYIQLJRLJKRFPTPGKGRIJIIGIRLLLKKTTOPOORVVVVTVY[ZZZCEKADPGGLIDINOIJIGNPKJIKNNRQLKOTTRNQUUVUTUUYYZY
ZZWVVVUPOaZYURTRO\PPQQQPO]UTTRONL]VVRTUNUUUWTUQVURTUVVRRRQNQRPTTO____]YVROLJFI\a]YYWTRNLKUW\ZVVUTQOLGrIovvoqsoopVUTZKW?^
EN_EeYE?FKBGGKFRB]<ZZBe@^UF@?GAACFRYFeDbF;:C^FGJZFFUoFBdRg@FJACUDAFNKfCbAWKCZV@NKKB_CeGRVY|f[^=<6CD?CBDDCFJHGEGDCDRUY[]]
ZVJDJNVI[^[a[ZWNRKIGAPKN_]ZYRFGGGFKFmGZG\NGNQXWXXZDLOPUUUV@KRTWWYXVFRGTNNKIIYKQNNONJTNGIKVIBaB<UFQKQRU^^eTU]GFZE\8R;;d?G
KGJI?WfI\FUELVK^NfPB]KLQEC\KCI]GLKIYEIGQNNJFRB?<><?=<<:::8:?FA@B@BAFUXZ\acJPUVY]EJNVV\EJKRUYDGHLRYDGJLRZDFHJNVBCDEHRFVTR
YYLTN[\[NTTXXVHKKTVUJJKNRTHEHJLOGHGJJLEDEEHJRNVRZZNLTRXXLLPVVYNJLPUVJJKNPTJJJNRUHHHJJNGEFHHKLOOTQVVVRLTVURVVKLNPOPRUNNKR
UOTXKRPONRRRNNONRQQVRRNLNPRTQTRQRRRVEEDHNRUY[\]^JGDDHORVXZZ\GEGHKNPRTVXZ
`
