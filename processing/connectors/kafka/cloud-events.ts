import type { Envelope } from '@/lib/apps/program';
import type { Fields } from '@/lib/records/value';

/** In binary mode the attributes are headers. This gives the structured form, so that one app reads both. */
export function fromBinaryCloudEvent(data: string, headers: Fields): string {
  const attributes = Object.entries(headers).flatMap(([name, value]) =>
    name === 'content-type' ? [['datacontenttype', value]] : name.startsWith('ce_') ? [[name.slice(3), value]] : [],
  );
  const isJson = /^[^;]*[/+]json\s*(;|$)/i.test(String(headers['content-type'] ?? 'application/json'));
  // The data is not parsed here, so that long numbers keep their digits.
  return `{"data":${isJson ? data || 'null' : JSON.stringify(data)},${JSON.stringify(Object.fromEntries(attributes)).slice(1)}`;
}

/** Structured mode. Adds its content type to the envelope. */
export function toCloudEvent(source: string, type: string, record: Fields, envelope: Envelope): string {
  envelope.headers = { ...envelope.headers, 'content-type': 'application/cloudevents+json' };
  const id = record._version === undefined ? record._id : `${record._id}/${record._version}`;
  return JSON.stringify({
    specversion: '1.0',
    id,
    source,
    type,
    time: record._time,
    datacontenttype: 'application/json',
    data: record,
  });
}
