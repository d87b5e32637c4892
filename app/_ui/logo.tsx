import Image from 'next/image';
import type { ReactNode } from 'react';

export function Logo(): ReactNode {
  return (
    <span className="inline-flex items-center gap-2 text-[15px] font-semibold tracking-tight">
      <Image src="/icon.svg" alt="" width={24} height={24} loading="eager" unoptimized />
      Streamgauge
    </span>
  );
}
