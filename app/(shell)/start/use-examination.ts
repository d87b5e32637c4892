import { useEffect, useRef, useState } from 'react';
import { Upload } from '@/app/(shell)/start/upload';
import type { UploadJobs } from '@/lib/calls/imports';
import type { FileOptions, Question } from '@/lib/imports/file-options';
import type { FileProfile } from '@/lib/imports/profile';
import { messageOf } from '@/lib/problem';

export type Source = { name: string } & ({ file: Blob; options: FileOptions } | { topic: string });

export interface Examined {
  source: Source;
  upload: Upload;
  profile: FileProfile;
}

export type Examination =
  | { step: 'choose'; failure?: string }
  | { step: 'upload' | 'read'; source: Source; share: number }
  | { step: 'ask'; source: Source; question: Question; answer(options: FileOptions): void }
  | ({ step: 'review' } & Examined);

/** From a chosen file to its profile, by way of any questions that reading it raises. */
export function useExamination(): { state: Examination; examine(source: Source): void; reset(): void } {
  const [state, setState] = useState<Examination>({ step: 'choose' });
  const current = useRef<AbortController>(undefined);

  useEffect(() => {
    const leave = (): void => current.current?.abort();
    // A page that the browser brings back has lost its upload.
    const hide = (): void => (leave(), setState({ step: 'choose' }));
    addEventListener('pagehide', hide);
    return () => (removeEventListener('pagehide', hide), leave());
  }, []);

  async function run(source: Source, signal: AbortSignal): Promise<void> {
    const show = (step: 'upload' | 'read') => (share: number) => signal.aborted || setState({ step, source, share });
    show('upload')(0);
    const upload = await Upload.begin(source.name, signal);
    if ('file' in source) await upload.send(source.file, show('upload'));

    let given: UploadJobs['examine']['given'] =
      'file' in source ? { options: source.options } : { options: {}, topic: source.topic };
    for (;;) {
      const result = await upload.run('examine', given, show('read'));
      if ('profile' in result) return setState({ step: 'review', source, upload, profile: result.profile });
      const { question, reason } = result;
      if (question.answers.length === 0) throw new Error(reason);
      // Only one encoding makes text of Excel's "Unicode text", which leaves nothing to ask.
      const [{ options: first }, second] = question.answers;
      const options =
        !second && first.encoding && !given.options.encoding
          ? first
          : await new Promise<FileOptions>((answer) => setState({ step: 'ask', source, question, answer }));
      given = { ...given, options: { ...given.options, ...options } };
      show('read')(0);
    }
  }

  function reset(): void {
    current.current?.abort();
    setState({ step: 'choose' });
  }

  function examine(source: Source): void {
    current.current?.abort();
    const { signal } = (current.current = new AbortController());
    run(source, signal).catch((error: unknown) => {
      if (signal.aborted) return;
      current.current?.abort();
      setState({
        step: 'choose',
        failure: `${source.name} could not be read. ${messageOf(error).replace(/^line/, 'Line')}`,
      });
    });
  }

  return { state, examine, reset };
}
