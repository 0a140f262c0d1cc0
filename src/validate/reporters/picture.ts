import sharp, { type Sharp } from 'sharp';
import { Dots } from '../../canvas/dots.js';
import { lookOf } from '../../canvas/look.js';
import { SOFT, STRAY } from '../../classify/flaws.js';
import { colorAt, type Raster } from '../../classify/raster.js';
import type { Pixels } from '../../core/shapes.js';
import { loadPixels } from '../../load/image.js';
import type { Grid } from '../../mask/grid.js';
import { levelsOf } from '../../palette/color.js';
import { OUTSIDE } from '../../palette/surface.js';
import { MapMask } from '../../world/regions/map-mask.js';
import type { Level, LevelMap } from '../level.js';
import { Journey } from '../play/journey.js';
import { findReachedFloor } from '../play/reached-floor.js';
import { type Trails, trailsOf } from '../side-view/trails.js';
import { travellersOf } from '../travellers.js';
import { drawCourse } from './course-lines.js';
import { drawMarkers, type MarkedPicture } from './markers.js';
import type { Pinned } from './marks.js';
import { type Markup, markup } from './markup.js';

type Rgb = readonly number[];

const REACHED_TINT: Rgb = [0, 190, 255];
const TINT_STRENGTH = 0.3;
/** The tint as it looks on white floor. */
export const REACHED_COLOR: Rgb = REACHED_TINT.map((level) => Math.round(255 + (level - 255) * TINT_STRENGTH));
const PAPER: Rgb = [255, 255, 255];
const BEYOND: Rgb = [128, 132, 140];
/** How much of what is under it a surface hides where it is not inked. */
const [FILL_COVER, FAINT_COVER] = [0.55, 0.15];

/** A rectangle of a map, in map pixels, and the size to draw it at. */
export interface View {
  left: number;
  top: number;
  /** Picture pixels to a map pixel. */
  zoom: number;
  width: number;
  height: number;
  /** Shows soft edges as they are painted, and not as they are read. */
  showsSoftEdges?: boolean;
}

/** Draws a map's mask over its art, with wrong paint in its own colours and the floor that the hero can get to tinted. */
export class MapPicture {
  readonly reached?: Uint8Array;
  /** For a hero with `platformer`. */
  readonly trails?: Trails;
  /** With each door open or shut as the level starts it, which the validator's own mask does not tell. */
  private readonly grid: Grid;

  private constructor(
    readonly level: Level,
    readonly map: LevelMap,
    private readonly art: Pixels | undefined,
    /** The mask as it is painted. */
    private readonly painted: Raster,
  ) {
    level.onStep(`Drawing ${map.name}`);
    this.grid = new MapMask(map.layout, () => {}).grid;
    const [hero] = travellersOf(level);
    if (hero instanceof Journey) this.reached = findReachedFloor(hero, map);
    else if (hero.grounds.has(map)) this.trails = trailsOf(hero, hero.groundOf(map.name));
  }

  static async of(level: Level, map: LevelMap): Promise<MapPicture> {
    const art = map.art && (await loadPixels(map.art.file));
    return new MapPicture(level, map, art, await loadPixels(map.bytes, { allowRgb: true }));
  }

  /** SVG for the course, the spawns and the findings, to lay over a picture of the whole map. */
  drawMarkings(findings: readonly Pinned[], picture: MarkedPicture): Markup {
    return markup`${drawCourse(this.trails, findings, picture.zoom)}${drawMarkers(this.level, this.map, findings, picture)}`;
  }

  /** The whole map, no more than `maxSide` pixels a side. */
  whole(maxSide: number): View {
    const { width, height } = this.map.mask;
    const zoom = Math.min(1, maxSide / Math.max(width, height));
    return { left: 0, top: 0, zoom, width: Math.ceil(width * zoom - 1e-6), height: Math.ceil(height * zoom - 1e-6) };
  }

  draw({ left, top, zoom, width, height, showsSoftEdges }: View): Sharp {
    const { art, reached, painted, grid } = this;
    const { palette, flaws, mask } = this.map;
    const { scale } = mask;
    const looks = palette.surfaces.map(lookOf);
    const inks = looks.map(({ ink }) => levelsOf(ink));
    const dots = new Dots(grid, looks, { left: left / scale, top: top / scale, size: 1 / zoom / scale, width, height });
    const data = new Uint8ClampedArray(width * height * 3);
    let at = 0;
    const lay = (colors: ArrayLike<number>, cover: number, from = 0): void => {
      for (let i = 0; i < 3; i++) data[at + i] += (colors[from + i] - data[at + i]) * cover;
    };
    for (let j = 0; j < height; j++) {
      const mapY = top + (j + 0.5) / zoom;
      for (let i = 0; i < width; i++, at += 3) {
        const surface = dots.at(i, j);
        if (surface === OUTSIDE) {
          lay(BEYOND, 1);
          continue;
        }
        const mapX = left + (i + 0.5) / zoom;
        const x = Math.floor(mapX / scale);
        const y = Math.floor(mapY / scale);
        const { rank, isFilled } = looks[surface];
        const wrong = flaws.grid.at(x, y) >= (showsSoftEdges ? SOFT : STRAY) ? colorAt(painted, x, y) : undefined;
        lay(isFilled && wrong === undefined ? inks[surface] : PAPER, 1);
        if (wrong !== undefined) {
          lay(levelsOf(wrong), (wrong >>> 24) / 255);
          continue;
        }
        if (art && mapX < art.width && mapY < art.height) {
          const source = (Math.floor(mapY) * art.width + Math.floor(mapX)) * 4;
          lay(art.data, art.data[source + 3] / 255, source);
        } else if (palette.surfaces[surface].kind === 'door') lay(PAPER, 1);
        if (rank > 0) lay(inks[surface], dots.isInked(i, j) ? 1 : isFilled ? FILL_COVER : FAINT_COVER);
        if (palette.surfaces[surface].kind === 'walkable' && reached?.[y * grid.width + x])
          lay(REACHED_TINT, TINT_STRENGTH);
      }
    }
    return sharp(data, { raw: { width, height, channels: 3 } });
  }
}
