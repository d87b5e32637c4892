import type { FunctionTable } from '../compiled';
import { plain } from './plain';

const DIGITS = '0123456789bcdefghjkmnpqrstuvwxyz';

/** Each bit halves the cell, by longitude and latitude in turn. */
function encode(latitude: number, longitude: number, length: number): string | null {
  if (Math.abs(latitude) > 90 || Math.abs(longitude) > 180 || length < 1 || length > 12) return null;
  const shares = [(longitude + 180) / 360, (latitude + 90) / 180];
  let [hash, digit] = ['', 0];
  for (let bit = 0; bit < length * 5; bit++) {
    const upper = Number(shares[bit % 2] >= 0.5);
    shares[bit % 2] = shares[bit % 2] * 2 - upper;
    digit = digit * 2 + upper;
    if (bit % 5 === 4) [hash, digit] = [hash + DIGITS[digit], 0];
  }
  return hash;
}

export const geohash: FunctionTable = { GEOHASH: plain(['number', 'number', 'number'], 'text', encode) };
