import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';

const VARIANTS = {
  primary: 'bg-accent text-white shadow-card hover:brightness-110',
  secondary: 'border border-line-strong/70 bg-surface text-ink shadow-card hover:bg-sunken',
  ghost: 'text-muted hover:bg-sunken hover:text-ink',
  danger: 'border border-bad/30 bg-bad-soft text-bad hover:border-bad/60',
};

const SIZES = { sm: 'h-8 gap-1.5 px-2.5 text-[13px]', md: 'h-9 gap-2 px-3.5 text-sm', icon: 'size-8' };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

export function buttonClass({ variant = 'primary', size = 'md', className }: Look): string {
  return clsx(
    'inline-flex shrink-0 items-center justify-center rounded-lg font-medium whitespace-nowrap transition',
    'disabled:pointer-events-none disabled:opacity-50 [&_svg]:size-4 [&_svg]:shrink-0',
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

export function Button({ variant, size, className, ...props }: Look & ComponentProps<'button'>): ReactNode {
  return <button className={buttonClass({ variant, size, className })} {...props} />;
}

export function ButtonLink({ variant, size, className, ...props }: Look & ComponentProps<typeof Link>): ReactNode {
  return <Link className={buttonClass({ variant, size, className })} {...props} />;
}

interface IconButtonProps extends Look, ComponentProps<'button'> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, variant = 'ghost', ...props }: IconButtonProps): ReactNode {
  return (
    <Button type="button" variant={variant} size="icon" aria-label={label} title={label} {...props}>
      <Icon />
    </Button>
  );
}
