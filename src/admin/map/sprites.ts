export interface Look {
  /** A variable of base.css. */
  colour: string;
  size: number;
  text?: string;
  /** A stroke on a 24-unit square. */
  path?: string;
  /** Drivers and places are square, and orders round. */
  isSquare?: boolean;
  isHollow?: boolean;
  isSelected?: boolean;
  /** A dot on the rim: some of a cluster's orders are at risk. */
  hasAlarm?: boolean;
}

const MARGIN = 6;
const MOST_KEPT = 1500;

type Pen = CanvasRenderingContext2D;

/** Each pin is drawn once and stamped after that. */
export class Sprites {
  private readonly drawn = new Map<string, HTMLCanvasElement>();
  private readonly colours = new Map<string, string>();
  private readonly fontFamily = getComputedStyle(document.body).fontFamily;

  colour(name: string): string {
    const value = this.colours.get(name) ?? getComputedStyle(document.documentElement).getPropertyValue(name);
    this.colours.set(name, value);
    return value;
  }

  /** For when the theme changes. */
  forget(): void {
    this.drawn.clear();
    this.colours.clear();
  }

  stamp(pen: Pen, look: Look, x: number, y: number): void {
    if (this.drawn.size > MOST_KEPT) this.drawn.clear();
    const key = JSON.stringify(look);
    const sprite = this.drawn.get(key) ?? this.draw(look);
    this.drawn.set(key, sprite);
    const side = look.size + 2 * MARGIN;
    pen.drawImage(sprite, Math.round(x - side / 2), Math.round(y - side / 2), side, side);
  }

  private draw(look: Look): HTMLCanvasElement {
    const { size, text, path, isHollow } = look;
    const side = Math.round((size + 2 * MARGIN) * devicePixelRatio);
    const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
    const pen = canvas.getContext('2d') as Pen;
    const [colour, paper] = [this.colour(look.colour), this.colour('--paper')];
    pen.translate(side / 2, side / 2);
    pen.scale(devicePixelRatio, devicePixelRatio);

    function plate(width: number, fill: string): void {
      pen.beginPath();
      pen.roundRect(-width / 2, -width / 2, width, width, width * (look.isSquare ? 0.3 : 0.5));
      pen.fillStyle = fill;
      pen.fill();
    }
    if (look.isSelected) plate(size + 9, this.colour('--accent'));
    plate(size + 3, paper);
    plate(size, colour);
    if (isHollow) plate(size - 4, paper);

    const ink = isHollow ? this.colour('--ink') : paper;
    Object.assign(pen, { fillStyle: ink, strokeStyle: ink, textAlign: 'center', textBaseline: 'middle' });
    pen.font = `700 10px ${this.fontFamily}`;
    if (text) pen.fillText(text, 0, 0.5);
    if (look.hasAlarm) {
      pen.fillStyle = this.colour('--alarm');
      pen.beginPath();
      pen.arc(size * 0.38, -size * 0.38, 4.5, 0, 2 * Math.PI);
      pen.fill();
    }
    if (path) {
      pen.scale(size / 38, size / 38);
      pen.translate(-12, -12);
      Object.assign(pen, { lineWidth: 2.8, lineCap: 'round', lineJoin: 'round' }).stroke(new Path2D(path));
    }
    return canvas;
  }
}
