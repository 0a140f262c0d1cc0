import { type Bounds, gapBetween } from '../../core/shapes.js';
import type { Grid, Layer } from '../../mask/grid.js';

/** A grid keeps about 8 MB of answers, counted in the places that they hold. The one longest unused makes way. */
const MAX_PLACES = 60_000;
/** What an answer costs beside its places. */
const OVERHEAD = 4;

interface Answer<Value> {
  value: Value;
  places: number;
  /** The mask pixels that it depends on, if not all: those within `margin` of `bounds`. */
  bounds?: Bounds;
  margin?: number;
}

/** What routes have found out about one grid, shared by the worlds that hold it. Paint drops what it outdates. */
class LegCache implements Layer {
  constructor(
    private readonly answers = new Map<string, Answer<unknown>>(),
    private places = 0,
  ) {}

  get<Value>(key: string, find: () => Answer<Value>): Value {
    const answer = (this.answers.get(key) as Answer<Value> | undefined) ?? find();
    this.drop(key);
    for (const oldest of this.answers.keys()) {
      if (this.places + answer.places <= MAX_PLACES) break;
      this.drop(oldest);
    }
    this.answers.set(key, answer);
    this.places += OVERHEAD + answer.places;
    return answer.value;
  }

  invalidate(changed: Bounds): void {
    for (const [key, { bounds, margin = 0 }] of this.answers)
      if (!bounds || gapBetween(bounds, changed) < margin) this.drop(key);
  }

  fork(): LegCache {
    return new LegCache(new Map(this.answers), this.places);
  }

  private drop(key: string): void {
    const answer = this.answers.get(key);
    if (answer) this.places -= OVERHEAD + answer.places;
    this.answers.delete(key);
  }
}

export function cached<Value>(grid: Grid, question: unknown[], find: () => Answer<Value>): Value {
  return grid.layer(LegCache, () => new LegCache()).get(JSON.stringify(question), find);
}
