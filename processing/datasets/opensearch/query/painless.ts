/**
 * OpenSearch compiles only so many scripts a minute, so there is one that works out any part of a plan. The part comes
 * in its parameters, as nested lists that each start with one of these codes. NaN stands for null.
 */
export const OPS = {
  column: 0,
  constant: 1,
  '+': 2,
  '-': 3,
  '*': 4,
  '/': 5,
  '%': 6,
  floor: 7,
  if: 8,
  offset: 9,
  months: 10,
  and: 11,
  or: 12,
  not: 13,
  has: 14,
  compare: 15,
  in: 16,
  textIn: 17,
  textCompare: 18,
  like: 19,
} as const;

/** How a column is read. */
export const READS = { number: 0, time: 1, boolean: 2, text: 3, list: 3, long: 4 } as const;

/** A comparison is the set of outcomes for which it holds. */
export const OUTCOMES = { '<': 1, '=': 2, '<=': 3, '>': 4, '>=': 6 } as const;

/** A field's text, as `textOf` gives it. Its columns are pairs of how to read and a name; the first one set counts. */
const TEXT = `
String numberText(double x) {
  if (x == Math.rint(x) && Math.abs(x) < 1e15) return Long.toString((long) x);
  BigDecimal exact = new BigDecimal(Double.toString(x)).stripTrailingZeros();
  if (Math.abs(x) >= 1e-6 && Math.abs(x) < 1e21) return exact.toPlainString();
  return exact.toString().replace('E', 'e');
}
String text(List columns, Map doc) {
  for (int i = 0; i < columns.size(); i += 2) {
    def values = doc[columns[i + 1]];
    if (values.size() == 0) continue;
    int read = columns[i];
    if (read == ${READS.text}) return values.value;
    if (read == ${READS.long}) return values.value.utf8ToString();
    if (read == ${READS.number}) return numberText(values.value);
    if (read == ${READS.boolean}) return values.value ? 'true' : 'false';
    String iso = values.value.toInstant().toString();
    return iso.length() == 20 ? iso.substring(0, 19) + '.000Z' : iso;
  }
  return null;
}
int compareCodePoints(String a, String b) {
  int order = a.compareTo(b);
  int shorter = a.length() < b.length() ? a.length() : b.length();
  int i = 0;
  while (order != 0 && i < shorter && a.charAt(i) == b.charAt(i)) i++;
  return order == 0 || i == shorter ? order : a.codePointAt(i) - b.codePointAt(i);
}`;

/** As `likeMatcher` does. A run is its length in code points, then pieces of text with null for each `_`. */
const LIKE = `
int endOfRun(String text, int start, List run) {
  int at = start;
  for (int i = 1; i < run.size(); i++) {
    String piece = run[i];
    if (piece == null ? at >= text.length() : !text.startsWith(piece, at)) return -1;
    at += piece == null ? Character.charCount(text.codePointAt(at)) : piece.length();
  }
  return at;
}
int findRun(String text, int from, List run) {
  int skipped = 0;
  while (skipped + 1 < run.size() && run[skipped + 1] == null) skipped++;
  if (text.codePointCount(from, text.length()) < (int) run[0]) return -1;
  int at = text.offsetByCodePoints(from, skipped);
  if (skipped + 1 == run.size()) return at;
  List rest = run.subList(skipped, run.size());
  String first = rest[1];
  for (at = text.indexOf(first, at); at >= 0; at = text.indexOf(first, at + 1)) {
    int end = endOfRun(text, at, rest);
    if (end >= 0) return end;
  }
  return -1;
}
boolean isLike(String text, List runs) {
  int at = endOfRun(text, 0, runs[0]);
  if (runs.size() == 1) return at == text.length();
  for (int i = 1; at >= 0 && i < runs.size() - 1; i++) at = findRun(text, at, runs[i]);
  List last = runs[runs.size() - 1];
  int length = last[0];
  if (at < 0 || text.codePointCount(at, text.length()) < length) return false;
  return endOfRun(text, text.offsetByCodePoints(text.length(), -length), last) >= 0;
}`;

/** Tests give 1 or 0, since a function can call itself but Painless has no way to declare one ahead. */
const EVALUATE = `
double outcome(int wanted, double order) {
  return (wanted & (order < 0 ? ${OUTCOMES['<']} : order > 0 ? ${OUTCOMES['>']} : order == 0 ? ${OUTCOMES['=']} : 0)) == 0 ? 0 : 1;
}
double offsetAt(double time, List starts, List offsets) {
  int low = 0;
  int high = starts.size() - 1;
  while (low < high) {
    int middle = (low + high + 1) / 2;
    if (time < (double) starts[middle]) high = middle - 1; else low = middle;
  }
  return (double) offsets[low];
}
double textTest(int op, List node, Map doc) {
  String value = text(node[1], doc);
  if (value == null) return 0;
  if (op == ${OPS.textCompare}) return outcome(node[2], compareCodePoints(value, node[3]));
  return (op == ${OPS.like} ? isLike(value, node[2]) : node[2].contains(value)) ? 1 : 0;
}
double evaluate(List node, Map doc) {
  int op = node[0];
  if (op == ${OPS.column}) {
    def values = doc[node[2]];
    if (values.size() == 0) return Double.NaN;
    int read = node[1];
    if (read == ${READS.number}) return values.value;
    if (read == ${READS.time}) return values.value.toInstant().toEpochMilli();
    return values.value ? 1 : 0;
  }
  if (op == ${OPS.constant}) return node.size() == 1 ? Double.NaN : (double) node[1];
  if (op >= ${OPS.textIn}) return textTest(op, node, doc);
  if (op == ${OPS.has}) return doc[node[1]].size() == 0 ? 0 : 1;
  if (op == ${OPS.and} || op == ${OPS.or}) {
    double decisive = op == ${OPS.or} ? 1 : 0;
    for (int i = 1; i < node.size(); i++) if (evaluate(node[i], doc) == decisive) return decisive;
    return 1 - decisive;
  }
  double a = evaluate(node[1], doc);
  if (op <= ${OPS['%']}) {
    double b = evaluate(node[2], doc);
    double result = op == ${OPS['+']} ? a + b : op == ${OPS['-']} ? a - b : op == ${OPS['*']} ? a * b : op == ${OPS['/']} ? a / b : a % b;
    return Double.isFinite(result) ? result + 0.0 : Double.NaN;
  }
  if (op == ${OPS.floor}) return Math.floor(a);
  if (op == ${OPS.if}) return evaluate(node[a == 1 ? 2 : 3], doc);
  if (op == ${OPS.not}) return 1 - a;
  if (op == ${OPS.compare}) return outcome(node[3], a - evaluate(node[2], doc));
  if (op == ${OPS.in}) {
    for (def value : node[2]) if (a == (double) value) return 1;
    return 0;
  }
  if (Double.isNaN(a)) return a;
  if (op == ${OPS.offset}) return offsetAt(a, node[2], node[3]);
  LocalDate date = LocalDate.ofEpochDay((long) Math.floor(a / 86400000.0));
  return (date.getYear() - 1970) * 12 + date.getMonthValue() - 1;
}`;

const FUNCTIONS = TEXT + LIKE + EVALUATE;

/** Takes one of `test`, `number` and `text`. Where there is no value it gives `otherwise`. */
export const VALUE_SCRIPT = `${FUNCTIONS}
def result = null;
if (params.number != null) {
  double number = evaluate(params.number, doc);
  if (!Double.isNaN(number)) result = number;
} else if (params.text != null) result = text(params.text, doc);
else result = evaluate(params.test, doc) == 1;
return result == null ? params.otherwise : result;`;

/** Welford's method. `extended_stats` sums squares, which loses all precision where large values lie close together. */
export const MOMENTS_SCRIPTS = {
  init_script: 'state.moments = new double[3]',
  map_script: `${FUNCTIONS}
double x = evaluate(params.number, doc);
if (Double.isNaN(x)) return;
double[] moments = state.moments;
double apart = x - moments[1];
moments[0] += 1;
moments[1] += apart / moments[0];
moments[2] += apart * (x - moments[1]);`,
  combine_script: 'return state.moments',
  reduce_script: `
double n = 0; double mean = 0; double squares = 0;
for (def part : states) {
  if (part == null || part[0] == 0) continue;
  double share = part[0] / (n + part[0]);
  double apart = part[1] - mean;
  squares += n == 0 ? part[2] : part[2] + apart * apart * n * share;
  mean += apart * share;
  n += part[0];
}
return [n, squares];`,
};
