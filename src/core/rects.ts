export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Size {
  left: number;
  top: number;
}

/** How an image is cut into tiles or frames of one size. */
export interface Cutting extends Size {
  margin: number;
  spacing: number;
}

export interface CutSheet {
  columns: number;
  rows: number;
  /** They are numbered row by row. */
  source(index: number): Rect;
}

/** The whole tiles or frames of an image. */
export function cutSheet(image: Size, { width, height, margin, spacing }: Cutting): CutSheet {
  const fitting = (side: number, piece: number): number =>
    Math.max(0, Math.floor((side - margin + spacing) / (piece + spacing)));
  const [columns, rows] = [fitting(image.width, width), fitting(image.height, height)];
  const source = (index: number): Rect => {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    return { left: margin + column * (width + spacing), top: margin + row * (height + spacing), width, height };
  };
  return { columns, rows, source };
}
