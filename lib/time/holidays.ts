import Holidays from 'date-holidays';
import { DAY } from './units';

/** Working out a year's holidays is slow, and other calendars run out, so a wild date must not ask for them. */
export const hasKnownHolidays = (time: number): boolean => time >= Date.UTC(1950, 0) && time < Date.UTC(2150, 0);

/** The public holidays of a country (`NL`) or one of its regions (`US-CA`). Throws if there is no such place. */
export function publicHolidays(place: string): (wall: number) => boolean {
  const [country, region] = place.toUpperCase().split('-');
  const calendar = new Holidays();
  const isKnown = Object.hasOwn(calendar.getCountries(), country) && (!region || calendar.getStates(country)?.[region]);
  if (!isKnown)
    throw new Error(`No holidays are known for “${place}”. Use a country code such as US, or a region such as GB-SCT.`);
  calendar.init(country, region, undefined, { types: ['public'], timezone: 'UTC' });

  const years = new Map<number, Set<number>>();
  function daysOf(year: number): Set<number> {
    const days = new Set<number>();
    // A holiday of several days can begin in the year before.
    for (const { date, start, end } of [...calendar.getHolidays(year - 1), ...calendar.getHolidays(year)]) {
      const first = Date.parse(date.slice(0, 10)) / DAY;
      const length = Math.max(1, Math.round((end.getTime() - start.getTime()) / DAY));
      for (let day = first; day < first + length; day++) days.add(day);
    }
    years.set(year, days);
    return days;
  }
  return (wall) => {
    const year = new Date(wall).getUTCFullYear();
    return (years.get(year) ?? daysOf(year)).has(Math.floor(wall / DAY));
  };
}
