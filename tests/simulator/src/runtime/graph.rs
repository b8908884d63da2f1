//! Graphs of commands, and the executable copies of them.

use super::Runtime;
use super::command::Command;
use super::error::{Error, Result, require};
use super::stream::Capture;

#[derive(Default)]
pub struct Graph {
    pub capture: Option<Capture>,
}

#[derive(Clone)]
pub struct Node {
    pub graph: u64,
    pub dependencies: Vec<u64>,
    pub command: Command,
}

impl Node {
    pub fn same_kind(&self, command: &Command) -> bool {
        std::mem::discriminant(&self.command) == std::mem::discriminant(command)
    }

    pub fn replace(&mut self, command: Command) -> Result {
        require(self.same_kind(&command), Error::InvalidValue)?;
        self.command = command;
        Ok(())
    }
}

pub struct UserObject {
    pub data: usize,
    pub destroy: extern "C" fn(usize),
}

impl Drop for UserObject {
    fn drop(&mut self) {
        (self.destroy)(self.data);
    }
}

/// Copies of a graph's nodes under their handles, each after its dependencies.
pub type Executable = Vec<(u64, Node)>;

impl Runtime {
    pub fn nodes_of(&mut self, graph: u64) -> Result<Vec<(u64, Node)>> {
        self.graphs.get(graph)?;
        let own = self.nodes.all.iter().filter(|(_, node)| node.graph == graph);
        Ok(own.map(|(handle, node)| (*handle, node.clone())).collect())
    }

    pub fn add_node(&mut self, graph: u64, dependencies: Vec<u64>, command: Command) -> Result<u64> {
        self.graphs.get(graph)?;
        for (index, dependency) in dependencies.iter().enumerate() {
            let fresh = !dependencies[..index].contains(dependency);
            require(fresh && self.nodes.get(*dependency)?.graph == graph, Error::InvalidValue)?;
        }
        Ok(self.nodes.add(Node { graph, dependencies, command }))
    }

    pub fn destroy_graph(&mut self, graph: u64) -> Result {
        self.nodes.all.retain(|_, node| node.graph != graph);
        self.graphs.remove(graph)?;
        self.held.remove(&graph);
        Ok(())
    }

    /// Of the nodes that are ready the newest comes first, so that a missing edge shows.
    pub fn instantiate(&mut self, graph: u64) -> Result<Executable> {
        let mut waiting = self.nodes_of(graph)?;
        let (mut ordered, mut placed) = (Vec::new(), std::collections::HashSet::new());
        while !waiting.is_empty() {
            let ready = waiting.iter().rposition(|(_, node)| node.dependencies.iter().all(|one| placed.contains(one)));
            let next = waiting.remove(ready.ok_or(Error::InvalidValue)?);
            placed.insert(next.0);
            ordered.push(next);
        }
        Ok(ordered)
    }

    pub fn executable_node(&mut self, executable: u64, node: u64) -> Result<&mut Node> {
        let found = self.executables.get(executable)?.iter_mut().find(|(handle, _)| *handle == node);
        Ok(&mut found.ok_or(Error::InvalidValue)?.1)
    }
}
