//! User objects: an application's data, destroyed when neither it nor any graph refers to them.

use super::stream::HostFunction;
use super::{Out, put};
use crate::runtime::error::{Error, Result, require};
use crate::runtime::graph::UserObject;
use std::ffi::c_uint;
use std::iter::repeat_n;
use std::sync::Arc;

const NO_DESTRUCTOR_SYNC: c_uint = 1;
const MOVE: c_uint = 1;
/// The holder of the references that are no graph's.
const APPLICATION: u64 = 0;

impl crate::runtime::Runtime {
    fn hold(&mut self, holder: u64, object: u64, count: c_uint) -> Result {
        require(count > 0, Error::InvalidValue)?;
        let object = self.user_objects.get(object)?.upgrade().ok_or(Error::InvalidValue)?;
        self.held.entry(holder).or_default().extend(repeat_n(object, count as usize));
        Ok(())
    }

    fn let_go(&mut self, holder: u64, object: u64, count: c_uint) -> Result {
        let object = self.user_objects.get(object)?.as_ptr();
        let held = self.held.entry(holder).or_default();
        for _ in 0..count {
            held.swap_remove(held.iter().position(|one| Arc::as_ptr(one) == object).ok_or(Error::InvalidValue)?);
        }
        Ok(())
    }
}

exports! { runtime;
    fn hipUserObjectCreate(out: Out<u64>, data: usize, destroy: HostFunction, count: c_uint, flags: c_uint) {
        require(out.is_some() && count > 0 && flags == NO_DESTRUCTOR_SYNC, Error::InvalidValue)?;
        let object = Arc::new(UserObject { data, destroy: destroy.ok_or(Error::InvalidValue)? });
        let handle = runtime.user_objects.add(Arc::downgrade(&object));
        runtime.hold(APPLICATION, handle, count)?;
        put(out, handle)
    }

    fn hipUserObjectRetain(object: u64, count: c_uint) {
        runtime.hold(APPLICATION, object, count)
    }

    fn hipUserObjectRelease(object: u64, count: c_uint) {
        runtime.let_go(APPLICATION, object, count)
    }

    fn hipGraphRetainUserObject(graph: u64, object: u64, count: c_uint, flags: c_uint) {
        runtime.graphs.get(graph)?;
        require(flags <= MOVE, Error::InvalidValue)?;
        runtime.hold(graph, object, count)?;
        if flags == MOVE { runtime.let_go(APPLICATION, object, count) } else { Ok(()) }
    }

    fn hipGraphReleaseUserObject(graph: u64, object: u64, count: c_uint) {
        runtime.graphs.get(graph)?;
        runtime.let_go(graph, object, count)
    }
}
