'use client';

import { type ReactNode, useState } from 'react';
import { removeDemo } from '@/app/(shell)/_home/actions';
import { Button } from '@/app/_ui/button';
import { Confirm } from '@/app/_ui/confirm';

export function RemoveDemo(): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button variant="ghost" size="sm" onClick={() => setAsking(true)}>
        Remove the demo
      </Button>
      {isAsking && (
        <Confirm
          title="Remove the demo?"
          description="This stops the simulator and deletes the demo’s definitions, datasets and topics for good. Their names all start with “demo-”."
          confirm="Remove for good"
          onConfirm={removeDemo}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
