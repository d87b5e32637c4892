export type ServiceName = 'kafka' | 'opensearch' | 'postgres' | 'schema-registry' | 's3' | 'gcs' | 'model';

export interface KeyPair {
  certFile: string;
  keyFile: string;
}

export interface KafkaDetails {
  /** The `host:port` of each listener. SASL runs over TLS. */
  listeners: { plaintext: string; tls: string; mutualTls: string; sasl: string };
  caFile: string;
  /** Signed by the CA. */
  client: KeyPair;
  /** Self-signed, to see a refusal; its certificate also serves as a wrong CA. */
  stranger: KeyPair;
  /** For PLAIN, SCRAM-SHA-256 and SCRAM-SHA-512. */
  username: string;
  password: string;
  /** An unsigned JWT, for OAUTHBEARER. */
  oauthToken: string;
  java: string;
  classpath: string;
}

export interface ServiceInfo {
  /** What the service's variable holds. */
  address: string;
  version: string;
  logFile: string;
  kafka?: KafkaDetails;
  /** For S3. */
  key?: { accessKeyId: string; secretAccessKey: string };
}

export type Manifest = Partial<Record<ServiceName, ServiceInfo>>;

export interface Settings {
  opensearch: string;
  fullJit: boolean;
  signal: AbortSignal;
}

/** How to run a server whose folder is ready. */
export interface Launch extends Omit<ServiceInfo, 'logFile'> {
  command: string[];
  env?: Record<string, string>;
  /** Rejects until the server takes requests. */
  probe(): Promise<unknown>;
  /** The signal for an orderly stop; SIGTERM by default. */
  stopSignal?: NodeJS.Signals;
  /** The quickest signal that leaves nothing outside the server's folder; SIGKILL by default. */
  discardSignal?: NodeJS.Signals;
}

export interface Service {
  variable: string;
  /** Fetches the server if need be, and lays out its configuration and data in `folder`. */
  prepare(folder: string, settings: Settings): Promise<Launch>;
}

export type Bytes = string | Uint8Array;

export interface JavaRecord {
  key?: Bytes | null;
  /** Null makes a tombstone. */
  value: Bytes | null;
  /** A list repeats the header. */
  headers?: Record<string, Bytes | null | (Bytes | null)[]>;
  partition?: number;
  timestamp?: number;
}

export interface JavaJob {
  topic: string;
  codec?: 'none' | 'gzip' | 'snappy' | 'lz4' | 'zstd';
  records: JavaRecord[];
  /** Writes the records in one transaction that ends this way. */
  transaction?: 'commit' | 'abort';
}

export interface Written {
  partition: number;
  offset: number;
}
