;;;; Loads the files that are named on the command line, and fails if the compiler warns of anything.

(require :asdf)
(let ((*standard-output* (make-broadcast-stream))
      (*error-output* (make-broadcast-stream)))
  (asdf:load-system :cffi))

(let ((status 0))
  (handler-bind ((warning (lambda (warning)
                            (format *error-output* "~&~a: ~a~%" *load-pathname* warning)
                            (setf status 1))))
    (mapc #'load (rest sb-ext:*posix-argv*)))
  (sb-ext:exit :code status))
