//! A plan of cuFFT's. It serves both directions, in place and not, so it holds up to four of rocFFT's.

use super::callbacks::{Callback, Stages};
use super::shape::{Domains, Kind, Shape};
use super::transform::{self, Transform};
use crate::driver::{self, Buffer, Context, Stream};
use crate::status::{Error, Result, require};
use crate::types::Address;
use crate::values::*;

const FORWARD: i32 = -1;
const INVERSE: i32 = 1;

pub(super) struct Transforms {
    shape: Shape,
    /// By whether it is in place, and then by whether it is a complex inverse. A layout may not be possible in place.
    variants: [Result<Vec<Transform>>; 2],
}

impl Transforms {
    /// All are made at once, as the first use may be in a capture.
    pub(super) fn new(shape: Shape) -> Result<Self> {
        Context::current().and_then(|_| transform::set_up())?;
        let directions = &[false, true][..if shape.kind.domains == Domains::Complex { 2 } else { 1 }];
        let variants: [Result<Vec<_>>; 2] = driver::despite_capture(|| {
            [false, true]
                .map(|in_place| directions.iter().map(|&back| Transform::new(&shape, back, in_place)).collect())
        });
        match variants {
            [Err(Error::Internal), Err(_)] => {
                Err(Error::Internal.because("rocFFT cannot make this plan; ROCFFT_LAYER=33 shows why"))
            }
            [Err(error), Err(_)] => Err(error),
            _ => Ok(Self { shape, variants }),
        }
    }

    pub(super) fn work_bytes(&self) -> usize {
        self.variants.iter().flatten().flatten().map(|transform| transform.work_bytes).max().unwrap_or(0)
    }
}

enum WorkArea {
    Missing,
    Own(Buffer),
    Given(Address),
}

pub(super) struct Plan {
    made: Option<(Context, Transforms)>,
    work: WorkArea,
    callbacks: [Option<Callback>; 2],
    stages: Option<Stages>,
    pub(super) allocates: bool,
    pub(super) stream: Stream,
    /// The properties that only say how long planning may take.
    pub(super) patience: [i64; 2],
}

impl Plan {
    pub(super) fn new() -> Result<Self> {
        transform::set_up()?;
        Ok(Self {
            made: None,
            work: WorkArea::Missing,
            callbacks: [None, None],
            stages: None,
            allocates: true,
            stream: Stream::default(),
            patience: [0; 2],
        })
    }

    /// Gives the size of its work area.
    pub(super) fn make(&mut self, shape: Shape) -> Result<usize> {
        require(self.made.is_none(), Error::BadHandle)?;
        let transforms = Transforms::new(shape)?;
        if self.callbacks.iter().any(Option::is_some) {
            self.stages = Some(driver::despite_capture(|| Stages::new(&transforms.shape, &self.callbacks))?);
        }
        let bytes = transforms.work_bytes();
        if self.allocates && bytes > 0 {
            self.work = WorkArea::Own(Buffer::new(bytes)?);
        }
        self.made = Some((Context::current()?, transforms));
        Ok(bytes)
    }

    /// As on NVIDIA, this comes before the plan is made.
    pub(super) fn set_callback(&mut self, (side, callback): (usize, Callback)) -> Result {
        require(self.made.is_none(), Error::BadHandle).map(|()| self.callbacks[side] = Some(callback))
    }

    pub(super) fn work_bytes(&self) -> Result<usize> {
        Ok(self.made.as_ref().ok_or(Error::BadHandle)?.1.work_bytes())
    }

    pub(super) fn set_work_area(&mut self, start: Address) {
        self.work = if start == Address::NULL { WorkArea::Missing } else { WorkArea::Given(start) };
    }

    /// `kind` is what the caller takes the plan for.
    ///
    /// # Safety
    /// The input and the output hold what the plan's shape says.
    pub(super) unsafe fn run(&self, kind: Option<Kind>, input: Address, output: Address, direction: i32) -> Result {
        let (context, Transforms { shape, variants }) = self.made.as_ref().ok_or(Error::BadHandle)?;
        require(kind.is_none_or(|kind| kind == shape.kind), Error::Invalid)?;
        let is_complex = shape.kind.domains == Domains::Complex;
        require(!is_complex || matches!(direction, FORWARD | INVERSE), Error::Invalid)?;
        let is_aligned = |data: Address| data.0.is_multiple_of(shape.kind.complex_bytes());
        require(is_aligned(input) && is_aligned(output), Error::Invalid)?;
        let placed = variants[usize::from(input.given()? == output.given()?)].as_ref().map_err(|error| {
            error.because("rocFFT cannot transform this layout in place, or else cannot between two arrays")
        })?;
        let transform = &placed[usize::from(is_complex && direction == INVERSE)];
        let work = match &self.work {
            WorkArea::Own(buffer) => buffer.start,
            WorkArea::Given(start) => *start,
            WorkArea::Missing if transform.work_bytes == 0 => Address::NULL,
            WorkArea::Missing => return Err(Error::Status(CUFFT_NO_WORKSPACE)),
        };
        // SAFETY: the caller's promise, and the work area is as large as the plan has said.
        let run = |input, output| unsafe { transform.run(input, output, work, self.stream) };
        context.within(|| match &self.stages {
            // SAFETY: the same.
            Some(stages) => unsafe { stages.around(shape, [input, output], self.stream, run) },
            None => run(input, output),
        })
    }
}
